import { drainDeadline } from '../../machine-controller/drain.ts';
import { swap } from './swap.ts';

export const drainTimesOut = swap(
  {
    name: 'drain-times-out',
    summary: 'Every drain ends after two minutes, though the pool states no timeout.',
  },
  { drainDeadline: (machine) => drainDeadline({ ...machine, drainTimeoutMs: 2 * 60_000 }) },
);
