import { podsToDrain } from '../../machine-controller/drain.ts';
import { isReady, type Pod } from '../../machine-controller/kubernetes/resource.ts';
import { swap } from './swap.ts';

export const waitsForDeadPods = swap(
  {
    name: 'waits-for-dead-pods',
    summary: 'A drain waits out the grace period of pods that have died with their machine.',
  },
  ({ clock }) => {
    const lastSeen = new Map<string, Pod[]>();
    const isInGrace = ({ metadata }: Pod) => Date.parse(`${metadata.deletionTimestamp}`) > clock.now();
    return {
      podsToDrain(machine) {
        if (!isReady(machine.node)) return lastSeen.get(machine.name)?.filter(isInGrace) ?? [];
        lastSeen.set(machine.name, machine.pods);
        return podsToDrain(machine);
      },
    };
  },
);
