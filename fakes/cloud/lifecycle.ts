import type { PlatformTasks } from '../platform-tasks.ts';
import type { Clock } from '../time/clock.ts';
import type { Instance } from './cloud.ts';
import type { Inventory } from './inventory.ts';

/** However many heartbeats it gets, an AWS hook holds an instance for at most 100 timeouts, and at most 48 hours. */
export const longestHookMs = (timeoutMs: number) => Math.min(100 * timeoutMs, 48 * 3_600_000);

export type Lifecycle = ReturnType<typeof createLifecycle>;

/** Takes single instances from `pending` to `running`, and from `terminating`, past their hook, to gone. */
export function createLifecycle(inventory: Inventory, clock: Clock, platformTasks: PlatformTasks) {
  const { instances, instanceWith, groupNamed, store, forget } = inventory;
  const waits = new Map<string, { latest: number; beats: number }>();

  function later(stage: 'launch' | 'terminate', { id, group, name, state }: Instance, run: () => void) {
    const needed = () => instances.get(id)?.state === state;
    platformTasks.schedule({ key: `cloud/${stage}/${id}`, stage, pool: group, machine: name, needed, run });
  }

  function release(id: string) {
    waits.delete(id);
    later('terminate', store({ ...instanceWith(id), hook: 'released' }), () => forget(id));
  }

  function heartbeat(id: string) {
    const { hookTimeoutMs = 0 } = groupNamed(instanceWith(id).group);
    const wait = waits.get(id) ?? { latest: clock.now() + longestHookMs(hookTimeoutMs), beats: 0 };
    waits.set(id, wait);
    const beat = ++wait.beats;
    platformTasks.schedule({
      key: `cloud/hook/${id}/${beat}`,
      delayMs: Math.max(0, Math.min(hookTimeoutMs, wait.latest - clock.now())),
      needed: () => instances.get(id)?.hook === 'waiting' && wait.beats === beat,
      run: () => release(id),
    });
  }

  return {
    heartbeat,
    release,
    boot(instance: Instance, then?: () => void) {
      later('launch', instance, () => {
        store({ ...instanceWith(instance.id), state: 'running' });
        then?.();
      });
    },
    /** Leaves a new instance pending for good. */
    cancelBoot: (id: string) => platformTasks.cancel(`cloud/launch/${id}`),
    shutDown(instance: Instance, fields: Pick<Instance, 'chosenBy' | 'off'>) {
      const { hookTimeoutMs, deleting } = groupNamed(instance.group);
      // A hook can only keep a server running that its group is about to stop.
      const held = hookTimeoutMs !== undefined && !deleting && !fields.off && instance.setAside !== 'detached';
      const leaving = store({ ...instance, ...fields, state: 'terminating', hook: held ? 'waiting' : undefined });
      if (held) heartbeat(leaving.id);
      else later('terminate', leaving, () => forget(leaving.id));
    },
  };
}
