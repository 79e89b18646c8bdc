import { type Fact, isAboutMachine, succeeded } from './entry.ts';
import type { Log } from './read-log.ts';

export interface StartingPool {
  name: string;
  /** Its size when the records begin, if one of them gives it. */
  desired?: number;
  /** How many machines it most likely had then. */
  live: number;
  /** The machines that the records mention without showing their launch. */
  machines: string[];
}

/** Works out, from what came later, how each pool stood when the records begin. */
export function startingFleet({ entries, start }: Log): StartingPool[] {
  const byPool = new Map<string, Fact[]>();
  const launched = new Set<string>();
  for (const entry of entries.filter(succeeded)) {
    for (const fact of entry.facts) {
      if (fact.type === 'launched') launched.add(fact.machine);
      if (fact.pool && entry.time >= start && !byPool.get(fact.pool)?.push(fact)) byPool.set(fact.pool, [fact]);
    }
  }
  return [...byPool].flatMap(([name, facts]) => {
    const first = facts.find((fact) => fact.type === 'resized' || fact.type === 'size-read');
    if (!first) return [];
    const isBlind = facts.slice(0, facts.indexOf(first)).some(({ type }) => type === 'unreadable');
    const desired = isBlind ? undefined : first.type === 'resized' ? first.from : first.to;
    const mentioned = facts.filter(isAboutMachine).filter(({ type }) => type !== 'running' && type !== 'gone');
    const machines = [...new Set(mentioned.map(({ machine }) => machine))].filter((one) => !launched.has(one));
    return { name, desired, live: Math.max(0, liveAtStart(facts, desired)), machines };
  });
}

function liveAtStart(facts: Fact[], desired: number | undefined): number {
  const [came, went, named] = [new Set<string>(), new Set<string>(), new Set<string>()];
  // A pool at rest has no more machines than its size, so each size that it rested at bounds the starting count.
  const bounds: number[] = [];
  let size: number | undefined;
  for (const fact of facts) {
    const growth = came.size - went.size;
    if ('liveBefore' in fact && fact.liveBefore !== undefined) return fact.liveBefore - growth;
    if (fact.type === 'launched') came.add(fact.machine);
    if (fact.type === 'taken' || fact.type === 'deleted') went.add(fact.machine);
    if ((fact.type === 'marked' || fact.type === 'deleted') && size === undefined) named.add(fact.machine);
    if (fact.type !== 'resized' || fact.to === size) continue;
    if (size !== undefined) bounds.push(size - growth);
    else if (named.size > 0) desired ??= fact.to + named.size;
    size = fact.to;
  }
  return desired ?? Math.min(...[...bounds, (size ?? 0) - came.size + went.size].slice(0, 2));
}
