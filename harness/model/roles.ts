import type { EventType, Role } from './event.ts';
import type { RequestName } from './request-names.ts';

/** What does not exist in a run because of the role under test, whatever the platform. */
export interface RoleAbsences {
  /** The reason, as a clause. */
  why: string;
  events: readonly EventType[];
  requests: readonly RequestName[];
  /** Fields of CEL's objects, such as `Pool.desired`. */
  fields: readonly string[];
}

/** The fields of a pool that are its desired size, or are defined by that size. */
export const SIZE_FIELDS = [
  'desired',
  'min',
  'maxSurge',
  'maxUnavailable',
  'unfilled',
  'awaitingDecrement',
  'unpaid',
  'surplus',
  'markedSurplus',
  'doomedDecrements',
  'withdrawnSurplus',
  'withdrawnRoom',
  'withdrawnSlack',
  'withdrawnSpare',
] as const;

const WITHOUT_SIZES: RoleAbsences = {
  why: 'a pool under a provisioner has limits, but no desired size and no machine sets',
  events: ['pool.resized', 'set.created', 'set.resized', 'set.gone'],
  requests: ['pool.raise', 'pool.lower', 'set.read', 'set.raise', 'set.lower', 'set.write'],
  fields: [...SIZE_FIELDS, 'sets', 'rollingOut'].map((field) => `Pool.${field}`),
};

const WITHOUT_CLAIMS: RoleAbsences = {
  why: 'only a provisioner has claims',
  events: ['claim.created', 'claim.recorded', 'claim.deleting', 'claim.gone'],
  requests: ['claim.read', 'claim.create', 'claim.record', 'claim.delete', 'claim.write'],
  fields: ['Machine.claimed', 'Machine.foreign', 'Pool.claims', 'Pool.unclaimed'],
};

export const absencesOf = (role: Role): RoleAbsences => (role === 'provisioner' ? WITHOUT_SIZES : WITHOUT_CLAIMS);

/** Whether this party chooses machines to remove by what runs on them, and so answers for where those pods go. */
export const followsDemand = (party: string): boolean => party === 'autoscaler' || party === 'provisioner';

/** Whether a rule that names these roles, or none, applies to a contract. */
export function appliesTo(rule: { roles?: readonly Role[] }, contract: { role: Role; alongside?: Role }): boolean {
  return rule.roles?.some((role) => role === contract.role || role === contract.alongside) ?? true;
}
