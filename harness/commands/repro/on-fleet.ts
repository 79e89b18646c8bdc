import type { Contract } from '../../contract/contract.ts';
import type { Given } from '../../contract/given.ts';
import { readFleet } from '../../contract/read-fleet.ts';
import type { Selection } from '../../contract/select-contracts.ts';

type Pool = Given['pools'][string];

/**
 * Gives an incident a case for each pool of a user's fleet. Its steps and expectations count its own machines, so it
 * keeps those, and takes the settings of the user's pool. Pools whose settings are the same share one case.
 */
export function onFleet(selection: Selection, file: string): Selection {
  const fleet = readFleet(file).given;
  const warnings = new Set(selection.warnings);
  const entries = selection.entries.flatMap((entry) => {
    const { contract } = entry;
    const cases = new Map<string, Contract>();
    for (const [name, theirs] of Object.entries(fleet.pools)) {
      const own = Object.entries(contract.given.pools);
      if (own.some(([, pool]) => theirs.min > pool.min && !hasRoomAbove(pool, theirs.min)))
        warnings.add(
          `The minimum of ${name} is ${theirs.min}, which the incident's pool is too small for, so it keeps its own.`,
        );
      const pools = Object.fromEntries(own.map(([key, pool]) => [key, withSettings(pool, theirs)]));
      const key = JSON.stringify(pools);
      const first = cases.get(key);
      if (first) warnings.add(`${name} has the same settings as the case ${first.case}, and was not run separately.`);
      else
        cases.set(key, {
          ...contract,
          case: contract.case ? `${contract.case}-${name}` : name,
          given: { ...contract.given, pools },
        });
    }
    return [...cases.values()].map((one) => ({ ...entry, contract: one }));
  });
  return { ...selection, entries, warnings: [...warnings] };
}

const hasRoomAbove = ({ desired, machines }: Pool, min: number) =>
  min < (desired ?? machines.reduce((total, { count = 1 }) => total + count, 0));

/** What the incident sets itself is part of its story, or a mitigation that `--set` tries, and so it stays. */
function withSettings(pool: Pool, theirs: Pool): Pool {
  const { suspended, terminationHook, drainTimeout, tags, zones, machineSize } = theirs;
  const statesRequests = pool.machines.some(({ requests }) => requests);
  const settings = {
    suspended,
    terminationHook,
    drainTimeout,
    tags,
    zones,
    machineSize: statesRequests ? undefined : machineSize,
  };
  return {
    ...Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined)),
    ...pool,
    ...(theirs.protected && { protected: true }),
    min: hasRoomAbove(pool, theirs.min) ? Math.max(pool.min, theirs.min) : pool.min,
  };
}
