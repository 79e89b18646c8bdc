import { swap } from './swap.ts';

export const unshieldedRollout = swap(
  {
    name: 'unshielded-rollout',
    summary: 'Nodes stay open to the autoscaler during a rollout.',
  },
  {
    needsShield: (machine) => machine.preserved,
  },
);
