import { milliseconds } from '../duration.ts';
import { isReady } from '../kubernetes/resource.ts';
import type { Machine } from '../pool.ts';
import { type Phase, specOf, statusOf } from './objects.ts';

const DEFAULT_HEALTH_TIMEOUT = '10m';

/** When an Unknown machine is given up. It is counted from a stored time, so a restart does not start it again. */
export function healthDeadline({ object, createdAt }: Machine): number {
  const { lastUpdateTime } = statusOf(object);
  const since = lastUpdateTime ? Date.parse(lastUpdateTime) : createdAt;
  return since + milliseconds(specOf(object).healthTimeout ?? DEFAULT_HEALTH_TIMEOUT);
}

export function nextPhase(machine: Machine, now: number): Phase {
  const { phase = 'Pending' } = statusOf(machine.object);
  if (machine.deleting) return 'Terminating';
  if (phase === 'Failed') return phase;
  if (isReady(machine.node)) return 'Running';
  if (phase === 'Running') return 'Unknown';
  return phase === 'Unknown' && now >= healthDeadline(machine) ? 'Failed' : phase;
}
