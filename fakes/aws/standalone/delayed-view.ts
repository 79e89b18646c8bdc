import type { PlatformTasks } from '../../platform-tasks.ts';
import type { InstanceView, StandaloneInstance, StandaloneInstances } from './instances.ts';

/**
 * Follows the instances from now on, as EC2's eventually consistent reads do. `view` learns of each change `delayMs`
 * after it happened, so it leaves out a new instance for that long. `key` tells its tasks from those of another view.
 */
export function followWithDelay(
  instances: StandaloneInstances,
  platformTasks: PlatformTasks,
  key: string,
  delayMs: number,
) {
  const known = new Map(instances.all().map((instance) => [instance.id, instance]));
  const backlog: StandaloneInstance[] = [];
  let serial = 0;
  let following = true;

  // Tasks that are due together may run in any order, so each takes the oldest change and not its own.
  function learn() {
    const instance = backlog.shift() as StandaloneInstance;
    known.set(instance.id, instance);
  }

  instances.subscribe((instance) => {
    if (!following) return;
    backlog.push(instance);
    platformTasks.schedule({ key: `${key}/${++serial}`, delayMs, needed: () => following, run: learn });
  });

  const view: InstanceView = { get: (id) => known.get(id), all: () => [...known.values()] };
  return {
    view,
    stop() {
      following = false;
    },
  };
}
