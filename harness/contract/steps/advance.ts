import { duration } from '../duration.ts';
import { defineStep } from './step.ts';

export const advance = defineStep({
  name: 'advance',
  kind: 'action',
  needsController: true,
  description:
    'Lets time pass. On a real clock it shifts taint values and condition times back instead, unless `--real-time` is given.',
  examples: ['advance: 6m'],
  schema: duration,
  describe: (time) => `advanced ${time}`,
});
