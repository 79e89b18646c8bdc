import { byName } from '../delete-order.ts';
import { annotation } from '../kubernetes/resource.ts';
import { isRollingOut, type Machine, type Pool } from '../pool.ts';
import { type Deployment, statusOf } from './objects.ts';

export const PRESERVE = 'node.machine.sapcloud.io/preserve-when-failed';

/** The grounds for a slot, strongest first. A granted request is `reserved`, so a later one cannot displace it. */
const GROUNDS = ['preserved', 'reserved', 'requested', 'failed'] as const;

export interface Claim {
  machine: Machine;
  ground: (typeof GROUNDS)[number];
}

/** The number of failed machines to keep. There is none during a rollout, which preserved machines would hold up. */
export function quotaOf(pool: Pool): number | undefined {
  return isRollingOut(pool) ? undefined : (pool.object as Deployment).spec.failedMachinePreserveMax;
}

/** What an operator has asked for, on the Machine or on its Node. */
export function wishOf({ object, node }: Machine): 'keep' | 'release' | undefined {
  const values = [annotation(object, PRESERVE), annotation(node, PRESERVE)];
  if (values.includes('false')) return 'release';
  return values.includes('true') ? 'keep' : undefined;
}

export function expiryOf({ object }: Machine): number {
  const { preserveExpiryTime } = statusOf(object);
  return preserveExpiryTime ? Date.parse(preserveExpiryTime) : Infinity;
}

/** The claims that fit. All are weighed together, so machines that fail at once cannot each take the last slot. */
export function assignSlots(claims: Claim[], quota: number): Claim[] {
  const strength = ({ ground }: Claim) => GROUNDS.indexOf(ground);
  return claims.toSorted((a, b) => strength(a) - strength(b) || byName(a.machine, b.machine)).slice(0, quota);
}
