import { swap } from './swap.ts';

export const evictsProtected = swap(
  {
    name: 'evicts-protected',
    summary: 'A pod that is labelled to run to its end is evicted like any other.',
  },
  { mayEvict: () => true },
);
