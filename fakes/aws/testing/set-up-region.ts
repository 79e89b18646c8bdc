import { createStandaloneInstances } from '../standalone/instances.ts';
import { createInterruptionQueue } from '../standalone/interruption-queue.ts';
import { setUpAws } from './set-up-aws.ts';

export const ZONES = ['us-east-1a', 'us-east-1b'];

/** An account that launches instances outside any group, all of them into the pool `spare`. */
export function setUpRegion() {
  let instances: ReturnType<typeof createStandaloneInstances>;
  const world = setUpAws({
    extend(parts) {
      instances = createStandaloneInstances(parts);
      const queue = createInterruptionQueue(instances, parts.clock, parts.random);
      return { standalone: { instances, queue, zones: () => ZONES, poolFor: () => 'spare' } };
    },
  });
  return { ...world, instances };
}
