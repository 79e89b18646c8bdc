import { milliseconds } from '../../duration.ts';
import { type Action, annotate, POOL } from '../action.ts';
import type { Situation } from '../dialect.ts';
import { annotation } from '../kubernetes/resource.ts';
import { isLive, type Machine, machinesOf, type Pool } from '../pool.ts';
import { deleteMachine } from '../scale.ts';
import { specOf, statusOf } from './objects.ts';
import { type Claim, PRESERVE } from './preservation-slots.ts';

const RESERVED = 'scalesafe.dev/preservation-reserved';
const DEFAULT_TIMEOUT = '3h';

const hasFailed = ({ object }: Machine) => statusOf(object).phase === 'Failed';

function claimOf(machine: Machine, { parts, now }: Situation): Claim[] {
  const wish = parts.wishOf(machine);
  if (wish === 'release' || now >= parts.expiryOf(machine)) return [];
  if (machine.preserved) return [{ machine, ground: 'preserved' }];
  if (wish === 'keep') return [{ machine, ground: annotation(machine.object, RESERVED) ? 'reserved' : 'requested' }];
  return hasFailed(machine) ? [{ machine, ground: 'failed' }] : [];
}

function* grant(machine: Machine, now: number): Iterable<Action> {
  const { object } = machine;
  if (!hasFailed(machine)) return yield* annotate('machines', object, { [RESERVED]: 'true' }, 'reserve a slot', POOL);
  if (machine.preserved) {
    if (!annotation(object, PRESERVE)) yield* annotate('machines', object, { [PRESERVE]: 'true' }, 'show as preserved');
    return;
  }
  // One write takes the slot and fixes the expiry, so a restart cannot separate them.
  const expiry = now + milliseconds(specOf(object).failedMachinePreserveTimeout ?? DEFAULT_TIMEOUT);
  const body = { status: { currentStatus: { preserveExpiryTime: new Date(expiry).toISOString() } } };
  yield { verb: 'patch-status', collection: 'machines', object, body, why: 'preserve', confirm: POOL };
}

/** Removing the annotation tells the operator now, not after the failure, that this machine will not be kept. */
function* refuse({ object, node }: Machine): Iterable<Action> {
  const why = 'refuse preservation: the quota is full';
  if (node) yield* annotate('nodes', node, { [PRESERVE]: null }, why, POOL);
  yield* annotate('machines', object, { [PRESERVE]: null }, why, POOL);
}

/**
 * Keeps failed machines for diagnosis, up to the pool's quota, and deletes the rest.
 * Follows the proposal in https://github.com/gardener/machine-controller-manager/issues/1008.
 */
export function* preserve(pool: Pool, situation: Situation): Iterable<Action> {
  const { parts, pools, now } = situation;
  const machines = machinesOf(pool).filter(isLive);
  const quota = parts.quotaOf(pool, pools);
  const claims = quota === undefined ? [] : machines.flatMap((machine) => claimOf(machine, situation));
  const holders = parts.assignSlots(claims, quota ?? 0, pool).map((claim) => claim.machine);

  // Slots are given up before any is taken, so the quota holds after every single write.
  for (const machine of machines.filter((candidate) => !holders.includes(candidate))) {
    if (hasFailed(machine)) yield deleteMachine(machine, 'failed');
    else if (claims.some((claim) => claim.machine === machine)) yield* refuse(machine);
    else yield* annotate('machines', machine.object, { [RESERVED]: null }, 'give up its slot', POOL);
  }
  for (const machine of holders) yield* grant(machine, now);
}
