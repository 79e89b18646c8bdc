import { soundParts } from '../../provisioner/sound-parts.ts';
import { provisionerDefect } from './provisioner-defect.ts';

export const terminatesStoppingPods = provisionerDefect({
  name: 'terminates-stopping-pods',
  summary: 'Takes a Node for empty as soon as its pods have been asked to stop.',
  swap: () => ({
    drain: (kubernetes, pods) =>
      soundParts.drain(
        kubernetes,
        pods.filter(({ kind }) => kind !== 'terminating'),
      ),
  }),
});
