import { anySchedule } from './arbitraries.ts';
import { EFFECT, type PoolDraft, type Schedule, type ScheduleEntry } from './schedule.ts';

const withoutEach = <T>(list: readonly T[]): T[][] => list.map((_, index) => list.toSpliced(index, 1)).reverse();

/** Drops a half or a quarter at a time. Without this a long schedule would use up the runs that a real controller gets. */
function withoutParts<T>(list: readonly T[]): T[][] {
  const sizes = [2, 4].map((parts) => Math.ceil(list.length / parts)).filter((size) => size > 1);
  return sizes.flatMap((size) =>
    Array.from({ length: Math.ceil(list.length / size) }, (_, part) => list.toSpliced(part * size, size)).reverse(),
  );
}

const eachReplaced = <T>(list: readonly T[], others: (one: T) => T[]): T[][] =>
  list.flatMap((one, index) => others(one).map((other) => list.with(index, other)));

const PLAIN_POOL = { strategy: 0, policy: 0, preserveMax: 0, protected: false, pods: 0 };

function plainerEntries(entry: ScheduleEntry): ScheduleEntry[] {
  // A wait for the fault's effect says why the contract waits, which a span of time does not.
  if ('name' in entry) return entry.name === 'time' ? [EFFECT] : [];
  return withoutEach(entry.meanwhile).map((meanwhile) => ({ ...entry, meanwhile }));
}

function plainerPools(pool: PoolDraft): PoolDraft[] {
  const { machines } = pool;
  const fewer =
    machines.length > 1 ? [machines.slice(0, Math.ceil(machines.length / 2)), ...withoutEach(machines)] : [];
  return [{ ...pool, ...PLAIN_POOL }, { ...pool, pods: 0 }, ...fewer.map((machines) => ({ ...pool, machines }))];
}

/**
 * The ways to make a schedule smaller, in the order in which they are tried. What the schedule does comes first, since
 * that tells the cause. fast-check proposes far more candidates, and so gets only the runs that are left.
 */
export const REDUCTIONS: ((schedule: Schedule) => Schedule[])[] = [
  ({ pools, entries }) => {
    const onlyRequestFaults = entries.filter((entry) => 'fault' in entry);
    const fewer = [
      onlyRequestFaults,
      ...withoutParts(entries),
      ...withoutEach(entries),
      ...eachReplaced(entries, plainerEntries),
    ];
    return fewer.map((entries) => ({ pools, entries }));
  },
  ({ pools, entries }) =>
    [...(pools.length > 1 ? withoutEach(pools) : []), ...eachReplaced(pools, plainerPools)].map((pools) => ({
      pools,
      entries,
    })),
  (schedule) => [...anySchedule.shrink(schedule, undefined)].map(({ value }) => value),
];
