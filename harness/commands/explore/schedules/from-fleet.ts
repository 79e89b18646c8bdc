import type { Contract } from '../../../contract/contract.ts';
import { type Given, type PoolSpec, poolsOf } from '../../../contract/given.ts';
import { readFleet } from '../../../contract/read-fleet.ts';
import { UsageError } from '../../../model/usage-error.ts';
import { trialOf } from '../../run/plan.ts';
import type { Subject } from '../../run/subjects.ts';
import { pick } from './operation-kind.ts';
import type { PoolDraft } from './schedule.ts';

/** Reads the `given` of a contract, and keeps the subjects that can run on it. */
export async function subjectsOnFleet(
  file: string,
  all: readonly Subject[],
): Promise<{ fleet: Given; subjects: Subject[] }> {
  const contract: Contract = { ...readFleet(file), steps: ['settle'] };
  const fleet = contract.given;
  if (poolsOf(fleet).every(({ machines }) => machines.length === 0))
    throw new UsageError(`--fleet: ${file} has no machines, so there is nothing to explore. Add some to a pool.`);
  const ofRole = all.filter(({ controller }) => controller.role === contract.role);
  const trials = await Promise.all(ofRole.map((subject) => trialOf(contract, [], subject)));
  const subjects = ofRole.filter((_, index) => !trials[index]?.unsupported);
  if (subjects.length > 0) return { fleet, subjects };
  const why = trials[0]?.unsupported ?? `It is for the role ${contract.role}.`;
  throw new UsageError(`--fleet: this controller cannot run on ${file}. ${why}`);
}

/**
 * Builds a contract's `given` from a user's fleet. Each draft only selects a pool, so that a run stays small and a
 * finding shrinks to the pool that matters. The first pool has machines, since most operations need one.
 */
export function fromFleet(drafts: PoolDraft[], fleet: Given) {
  const all = poolsOf(fleet);
  const numbers = drafts.map(({ headroom, strategy, policy }) => headroom + 4 * strategy + 16 * policy);
  const running = all.filter(({ machines }) => machines.length > 0);
  const chosen: PoolSpec[] = [...new Set(numbers.map((number, index) => pick(index === 0 ? running : all, number)))];
  const machines = chosen.flatMap((pool) => pool.machines);
  const budgets = Object.entries(fleet.budgets ?? {}).filter(([, { app }]) =>
    machines.some((machine) => (app ? machine.app === app : machine.loads.includes('movable'))),
  );
  const given: Given = {
    pools: Object.fromEntries(Object.entries(fleet.pools).filter(([name]) => chosen.some((one) => one.name === name))),
    ...(budgets.length > 0 && { budgets: Object.fromEntries(budgets) }),
  };
  return {
    given,
    pools: chosen.map(({ name, desired, min, max, serves, taints }) => ({
      ...{ name, size: desired, min, max },
      demand: { for: serves, ...(taints && { tolerations: taints }) },
    })),
    machines: machines.map(({ name }) => name),
    traits: [],
  };
}
