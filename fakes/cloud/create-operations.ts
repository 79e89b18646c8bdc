import type { PlatformTasks } from '../platform-tasks.ts';
import type { Clock } from '../time/clock.ts';
import type { CloudChange } from './cloud.ts';
import { type Inventory, isLive } from './inventory.ts';
import {
  OPERATION_LAG_MS,
  type Operation,
  type OperationFault,
  type OperationListener,
  type OperationSubject,
} from './operations.ts';

interface Progress {
  operation: Operation;
  /** By the id of the instance, or by the name of the group for a change of its size. */
  subjects: Map<string, OperationSubject>;
  faults: Set<OperationFault>;
  /** Whether it has changed the size of a group by `update`. */
  resized: boolean;
  /** The instances that it was to lower their group for, and that a fault has spared. */
  undecremented: Set<string>;
  end(): void;
  failure?: Operation['failure'];
}

interface OperationsOptions {
  inventory: Inventory;
  clock: Clock;
  platformTasks: PlatformTasks;
  /** Keeps a new instance from booting, and returns the function that removes it. */
  abandon(id: string): () => void;
}

/**
 * The changes of an operation begin with its request, as they would without one. Whether it will fail is decided then
 * too, because a termination cannot be taken back: a doomed change is accepted and never made.
 */
export function createOperations({ inventory, clock, platformTasks, abandon }: OperationsOptions) {
  const operations = new Map<string, Operation>();
  const unfinished = new Set<Progress>();
  const faults = new Set<OperationFault>();
  const listeners: OperationListener[] = [];
  let starting: Progress | undefined;

  function publish(progress: Progress, fields: Partial<Operation>) {
    const operation = Object.freeze({ ...progress.operation, ...fields });
    progress.operation = operation;
    operations.set(operation.id, operation);
    for (const listener of listeners) listener(operation, [...progress.subjects.values()]);
  }

  function addSubject(progress: Progress, key: string, subject: Omit<OperationSubject, 'doomed'>): boolean {
    // Sparing an instance after its group was lowered for it would make the group pick another victim.
    const dooming = progress.resized ? [] : [...faults].filter((fault) => fault.dooms(progress.operation, subject));
    for (const fault of dooming) progress.faults.add(fault);
    // Likewise, a size that is lowered for a spared instance must stay as it was.
    const doomed = dooming.length > 0 || (subject.machine === undefined && progress.faults.size > 0);
    progress.subjects.set(key, { ...subject, doomed });
    return doomed;
  }

  /** A doomed delete lowers no group, so only its subjects can show that it would have gone below the minimum. */
  function noteSizesAskedFor({ subjects, undecremented }: Progress) {
    const spared = [...undecremented].flatMap((id) => subjects.get(id) ?? []);
    for (const subject of spared) {
      const decrements = spared.filter(({ pool }) => pool === subject.pool).length;
      subject.desired = Math.max(0, inventory.groupNamed(subject.pool).desired - decrements);
    }
  }

  function isDone({ operation: { action }, subjects }: Progress): boolean {
    return [...subjects].every(([key, { pool, machine, doomed }]) => {
      if (doomed) return true;
      if (machine === undefined) return action !== 'resize' || hasItsSize(pool);
      const state = inventory.instances.get(key)?.state;
      return action === 'create' ? state !== 'pending' : state === undefined;
    });
  }

  function hasItsSize(pool: string): boolean {
    const group = inventory.groupNamed(pool);
    if (inventory.live(group) < group.desired) return false;
    const mustShrink = inventory.live(group) > group.desired;
    for (const instance of group.instances.values()) {
      if (instance.state === 'pending' || instance.chosenBy === 'policy') return false;
      if (mustShrink && isLive(instance) && !instance.protected) return false;
    }
    return true;
  }

  function failureBy(change: CloudChange, { operation: { action }, subjects }: Progress): Operation['failure'] {
    if (change.type === 'launch-failed')
      return action === 'resize' && subjects.has(change.group.name) ? 'capacity' : undefined;
    if (change.type === 'group' || action !== 'create' || !subjects.has(change.instance.id)) return undefined;
    return change.type === 'gone' || change.instance.state === 'terminating' ? 'removed' : undefined;
  }

  function review(progress: Progress, change?: CloudChange) {
    progress.failure ??= change && failureBy(change, progress);
    if (!progress.failure && !isDone(progress)) return;
    unfinished.delete(progress);
    progress.end();
  }

  inventory.subscribe((change) => {
    if (starting && change.type === 'instance' && !change.previous) {
      addSubject(starting, change.instance.id, { pool: change.instance.group, machine: change.instance.name });
    }
    if (starting && change.type === 'launch-failed') {
      starting.failure = 'capacity';
      starting.subjects.set(change.group.name, { pool: change.group.name, doomed: false });
    }
    for (const progress of unfinished) review(progress, change);
  });

  function operate(action: Operation['action'], work: () => void): Operation {
    if (starting) throw new Error('an operation cannot begin inside another.');
    const operation = { id: `${operations.size + 1}`, action, state: 'running', startedAt: clock.now() } as const;
    const progress: Progress = {
      operation,
      subjects: new Map(),
      faults: new Set(),
      resized: false,
      undecremented: new Set(),
      end() {},
    };
    starting = progress;
    try {
      work();
    } finally {
      starting = undefined;
    }
    if (action === 'delete') noteSizesAskedFor(progress);
    const subjects = [...progress.subjects.values()];
    const removals = [...progress.subjects].flatMap(([id, { machine, doomed }]) =>
      action === 'create' && machine && doomed ? abandon(id) : [],
    );
    progress.end = platformTasks.prepare({
      key: `cloud/operation/${operation.id}`,
      stage: 'operation',
      pool: subjects[0]?.pool,
      machine: subjects[0]?.machine,
      delayMs: OPERATION_LAG_MS,
      run() {
        const failure = progress.faults.size > 0 ? 'fault' : progress.failure;
        publish(progress, {
          state: failure ? 'failed' : 'succeeded',
          endedAt: clock.now(),
          ...(failure && { failure }),
        });
        for (const remove of removals) remove();
        for (const fault of progress.faults) fault.onFailure(progress.operation, subjects);
      },
    });
    publish(progress, {});
    unfinished.add(progress);
    review(progress);
    return progress.operation;
  }

  return {
    operate,
    operation: (id: string) => operations.get(id),
    onOperation: (listener: OperationListener) => void listeners.push(listener),
    failOperations(fault: OperationFault) {
      faults.add(fault);
      return () => void faults.delete(fault);
    },
    /** Says whether a termination is to be made. Outside an operation it always is. */
    admitTermination(id: string, decrement: boolean): boolean {
      const { group: pool, name: machine, state } = inventory.instanceWith(id);
      if (!starting) return true;
      if (state !== 'terminating') {
        const doomed = addSubject(starting, id, { pool, machine });
        if (doomed && decrement) starting.undecremented.add(id);
        return !doomed;
      }
      // An instance that is already going cannot be spared, so the operation only waits for it.
      starting.subjects.set(id, { pool, machine, doomed: false });
      return true;
    },
    /** The same for a change of a group's settings. */
    admitUpdate(pool: string, desired: number | undefined): boolean {
      if (!starting) return true;
      if (addSubject(starting, pool, { pool, desired })) return false;
      starting.resized = true;
      return true;
    },
  };
}
