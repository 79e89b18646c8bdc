import { needsShield } from '../../machine-controller/shield.ts';
import { swap } from './swap.ts';

export const shieldNeverLifted = swap(
  {
    name: 'shield-never-lifted',
    summary: 'Nodes stay closed to the autoscaler after a rollout has ended.',
  },
  {
    needsShield: (machine, pool) => pool.old.length > 0 || needsShield(machine, pool),
  },
);
