import { z } from 'zod';
import { defineStep } from './step.ts';

export const settle = defineStep({
  name: 'settle',
  kind: 'barrier',
  description:
    'Clears every fault, starts or resumes the controllers, and waits for a whole horizon in which the fleet does not change.',
  examples: ['settle'],
  schema: z.undefined(),
  describe: () => 'let it settle',
});
