import { createPlatformTasks } from '../../platform-tasks.ts';
import { seededRandom } from '../../random.ts';
import { createVirtualClock } from '../../time/virtual-clock.ts';
import { createCloud } from '../create-cloud.ts';

/** A cloud with the group `workers`, whose instances are worth a, b, c in rising order. */
export function setUpCloud(seed = 1, traits = {}) {
  const clock = createVirtualClock();
  const random = seededRandom(seed);
  const platformTasks = createPlatformTasks({ clock, random });
  const names = ['a', 'b', 'c'];
  const cloud = createCloud({ clock, random, platformTasks, worth: ({ name }) => names.indexOf(name) + 1 });
  cloud.addGroup('workers', { min: 1, max: 10, desired: 3, protectNew: false, ...traits });
  const [a, b, c] = names.map((name) => cloud.launch('workers', { name }).id);
  const instances = () => [...cloud.group('workers').instances.values()];
  return {
    clock,
    random,
    platformTasks,
    cloud,
    ids: { a, b, c },
    instances,
    names: () => instances().map(({ name }) => name),
    desired: () => cloud.group('workers').desired,
    settle: () => clock.advance(1000),
  };
}
