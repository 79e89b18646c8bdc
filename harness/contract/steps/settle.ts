import { z } from 'zod';
import { defineStep } from './step.ts';

export const settle = defineStep({
  name: 'settle',
  kind: 'barrier',
  description:
    'Clears every fault, starts or resumes the controllers, and waits until they have had several turns in which nothing changed. ' +
    'If the last one leaves an expectation unmet, 16 minutes pass before that counts.',
  examples: ['settle'],
  schema: z.undefined(),
  describe: () => 'let it settle',
});
