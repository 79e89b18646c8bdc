import type { Random } from './random.ts';
import type { Clock } from './time/clock.ts';

/** The steps of a machine's life that a platform takes in its own time. A stall of `reconcile` stops them all. */
export const STAGES = ['reconcile', 'launch', 'register', 'drain', 'terminate', 'node-removal', 'operation'] as const;
export type Stage = (typeof STAGES)[number];

export interface Task {
  /** Tasks with one key run once, however often they are scheduled while waiting. */
  key: string;
  /** A task with no stage cannot be stalled. */
  stage?: Stage;
  pool?: string;
  machine?: string;
  /** How long from now the task becomes due, for work that takes time in production. */
  delayMs?: number;
  /** Checked when the task is due. A task that is no longer needed is dropped, and does not count as stalled. */
  needed?(): boolean;
  run(): void | Promise<void>;
}

interface Stall {
  stage: Stage;
  pool?: string;
  machine?: string;
  /** Called for each task that the stall holds back. */
  onHold?(task: Task): void;
}

/** The queue of the fakes' own work. Queuing makes that work asynchronous, as in production, and lets it be stalled. */
export interface PlatformTasks {
  /** Give a task a stage only if it has work to do, because a stall counts as fired once it holds a task back. */
  schedule(task: Task): void;
  /** Returns a function that schedules the task. Whenever that is called, the task's cause is what is going on now. */
  prepare(task: Task): () => void;
  /** Returns the function that ends the stall. */
  stall(stall: Stall): () => void;
  /** Lets one machine through these stages, whatever is stalled. */
  exempt(machine: string, stages: readonly Stage[]): void;
  /** Adds work to the end of the present write section. It is for listeners, which are synchronous and cannot await. */
  follow(work: () => Promise<unknown>): void;
  /** Runs the work that `follow` has queued. Code that makes a change outside a task calls this afterwards. */
  flush(): Promise<void>;
  /** Whether any task is due that no stall holds back. */
  busy(): boolean;
  /** How long it is until the next delayed task that is still needed becomes due, if there is one. */
  nextDueIn(): number | undefined;
  /** Brings every delayed task forward, for runs that pass time by shifting timestamps. */
  age(ms: number): void;
  /** Drops a task that has not begun, so that its key can be scheduled afresh. */
  cancel(key: string): void;
}

interface PlatformTasksOptions {
  clock: Clock;
  random: Random;
  /**
   * Called when a task is scheduled, and returns the function that will run it. The harness uses this to note which
   * request caused the task, and to run the task inside a write section.
   */
  reserve?(): (work: () => Promise<void>) => Promise<void>;
  onError?(error: unknown): void;
}

interface Entry {
  task: Task;
  perform(work: () => Promise<void>): Promise<void>;
}

const MIN_DELAY_MS = 5;
const JITTER_MS = 15;

export function createPlatformTasks({ clock, random, reserve, onError }: PlatformTasksOptions): PlatformTasks {
  const due = new Map<string, Entry>();
  const held = new Map<string, Entry>();
  const delayed = new Map<string, { entry: Entry; at: number; cancel(): void }>();
  const stalls = new Set<Stall>();
  const exemptions = new Set<string>();
  let following: (() => Promise<unknown>)[] = [];
  let running = false;

  const holds = (stall: Stall, task: Task) =>
    task.stage !== undefined &&
    (stall.stage === task.stage || stall.stage === 'reconcile') &&
    (stall.pool === undefined || stall.pool === task.pool) &&
    (stall.machine === undefined || stall.machine === task.machine) &&
    !exemptions.has(`${task.stage}/${task.machine}`);

  async function flush() {
    while (following.length > 0) {
      const batch = following;
      following = [];
      for (const work of batch) await work();
    }
  }

  async function attempt(entry: Entry) {
    const { task } = entry;
    if (due.get(task.key) !== entry) return;
    due.delete(task.key);
    if (task.needed?.() === false) return;
    const holders = [...stalls].filter((stall) => holds(stall, task));
    if (holders.length === 0) {
      await task.run();
      return flush();
    }
    held.set(task.key, entry);
    for (const stall of holders) stall.onHold?.(task);
  }

  async function runDue() {
    try {
      for (const entry of [...due.values()]) await entry.perform(() => attempt(entry));
    } finally {
      running = false;
      wake();
    }
  }

  function wake() {
    if (running || due.size === 0) return;
    running = true;
    clock.after(MIN_DELAY_MS + Math.floor(random() * JITTER_MS), () => {
      runDue().catch(onError);
    });
  }

  function enqueue(entry: Entry, ms: number) {
    const { key } = entry.task;
    delayed.get(key)?.cancel();
    delayed.delete(key);
    if (ms > 0) {
      delayed.set(key, { entry, at: clock.now() + ms, cancel: clock.after(ms, () => enqueue(entry, 0)) });
      return;
    }
    due.set(key, entry);
    wake();
  }

  function retryHeld() {
    for (const [key, entry] of held) due.set(key, entry);
    held.clear();
    wake();
  }

  function prepare(task: Task) {
    const entry: Entry = { task, perform: reserve?.() ?? ((work) => work()) };
    return () => {
      if (!due.has(task.key) && !held.has(task.key) && !delayed.has(task.key)) enqueue(entry, task.delayMs ?? 0);
    };
  }

  return {
    schedule: (task) => prepare(task)(),
    prepare,
    stall(stall) {
      stalls.add(stall);
      // Work that another stall already holds is held by this one too.
      retryHeld();
      return () => {
        stalls.delete(stall);
        retryHeld();
      };
    },
    exempt(machine, stages) {
      for (const stage of stages) exemptions.add(`${stage}/${machine}`);
      retryHeld();
    },
    follow: (work) => void following.push(work),
    flush,
    busy: () => running,
    nextDueIn() {
      let next: number | undefined;
      for (const { entry, at } of delayed.values())
        if (entry.task.needed?.() !== false) next = Math.min(at, next ?? at);
      return next === undefined ? undefined : Math.max(0, next - clock.now());
    },
    age(ms) {
      for (const { entry, at } of [...delayed.values()].sort((a, b) => a.at - b.at))
        enqueue(entry, at - clock.now() - ms);
    },
    cancel(key) {
      delayed.get(key)?.cancel();
      for (const tasks of [delayed, due, held]) tasks.delete(key);
    },
  };
}
