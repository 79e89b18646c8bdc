import { milliseconds } from '../../duration.ts';
import { isReady } from '../kubernetes/resource.ts';
import { isLive, type Machine, machinesOf, type Pool } from '../pool.ts';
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

/**
 * Whether the machine's pool is still replacing a machine. Machines fail one at a time, because Nodes that all turn
 * Unknown at once have more likely lost their network than died, and replacing them together would empty the pool.
 */
export function isReplacingAnother(machine: Machine, pools: Pool[]): boolean {
  const pool = pools.find((candidate) => machinesOf(candidate).includes(machine));
  if (!pool) return false;
  const fillsItsPlace = ({ object, preserved }: Machine) =>
    preserved || ['Running', 'Unknown'].includes(`${statusOf(object).phase}`);
  return machinesOf(pool).filter(isLive).filter(fillsItsPlace).length < pool.desired;
}
