import { swap } from './swap.ts';

export const skipsDrain = swap(
  { name: 'skips-drain', summary: 'A machine is terminated with its pods still on it.' },
  { podsToDrain: () => [] },
);
