import { swap } from './swap.ts';

export const terminatesUndrained = swap(
  { name: 'terminates-undrained', summary: 'A machine is terminated with its pods still on it.' },
  { podsToDrain: () => [] },
);
