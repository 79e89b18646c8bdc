import { podsToDrain } from '../../machine-controller/drain.ts';
import { swap } from './swap.ts';

export const noLookAfterCordon = swap(
  {
    name: 'no-look-after-cordon',
    summary: 'Only the pods that a Node had before its cordon are drained.',
  },
  () => {
    const seenFirst = new Map<string, string[]>();
    return {
      podsToDrain(machine) {
        const known = seenFirst.get(machine.name) ?? machine.pods.map(({ metadata }) => metadata.uid);
        seenFirst.set(machine.name, known);
        return podsToDrain(machine).filter(({ metadata }) => known.includes(metadata.uid));
      },
    };
  },
);
