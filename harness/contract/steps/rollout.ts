import { describeResize, resizeSchema } from './scale.ts';
import { defineStep } from './step.ts';

export const rollout = defineStep({
  name: 'rollout',
  kind: 'action',
  description:
    'The operator gives a pool a new machine template and, in the same write, any change that `scale` can make.',
  examples: ['rollout: { pool: workers }'],
  schema: resizeSchema,
  uses: ({ pool }) => ({ pool }),
  describe: (args) => `began a rollout of ${describeResize(args)}`,
});
