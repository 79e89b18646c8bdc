import { z } from 'zod';
import { faultKeys } from './matcher.ts';
import { defineStep } from './step.ts';

export const page = defineStep({
  name: 'page',
  kind: 'fault',
  description:
    "Answers lists in short pages: those of the platform's API if it pages, and Kubernetes lists that ask for a `limit`. It has an effect only if a list is longer than a page.",
  examples: ['page: { size: 1 }'],
  schema: z.strictObject({ size: z.int().min(1).describe('Items in a page.'), ...faultKeys }),
  uses: ({ as = 'page' }) => ({ newFault: as }),
  describe: ({ size }) => `will answer lists in pages of ${size}`,
});
