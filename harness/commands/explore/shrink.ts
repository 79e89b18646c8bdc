import { anySchedule } from './arbitraries.ts';
import type { Bench } from './bench.ts';
import { type Failure, sameSymptom } from './outcome.ts';
import type { Schedule, Setting } from './schedule.ts';
import { type Script, spell } from './spell.ts';

export interface Case {
  subject: number;
  schedule: Schedule;
  script: Script;
  failure: Failure;
}

interface ShrinkOptions {
  setting: Setting;
  bench: Bench;
  /** How many candidates are run at once, and in all. */
  width: number;
  budget: number;
  isOver(): boolean;
}

/** Steps count most, then machines, then whatever else the file must say. */
export function sizeOf({ schedule, script }: Pick<Case, 'schedule' | 'script'>): number {
  const machines = schedule.pools.flatMap((pool) => pool.machines).length;
  return script.document.steps.length * 1e6 + machines * 1e4 + JSON.stringify(script.document).length;
}

/**
 * The smallest case found that still breaks the same expectation first. fast-check proposes the candidates. They are
 * tried here, not by its runner, since a real controller's runs are slow enough to need a budget and several at once.
 */
export async function shrink(start: Case, { setting, bench, width, budget, isOver }: ShrinkOptions): Promise<Case> {
  const keyOf = ({ script }: Pick<Case, 'script'>) => JSON.stringify(script.document);
  const tried = new Set([keyOf(start)]);
  let best = start;

  function candidates() {
    const all = [...anySchedule.shrink(best.schedule, undefined)].map(({ value: schedule }) => {
      const candidate = { schedule, script: spell(schedule, setting) };
      return { ...candidate, key: keyOf(candidate), size: sizeOf(candidate) };
    });
    const fresh = all.filter(({ key, size }) => size <= sizeOf(best) && !tried.has(key));
    return [...new Map(fresh.map((one) => [one.key, one])).values()].sort((a, b) => a.size - b.size);
  }

  for (let queue = candidates(); queue.length > 0 && tried.size <= budget && !isOver(); ) {
    const batch = queue.splice(0, width);
    for (const { key } of batch) tried.add(key);
    const outcomes = await Promise.all(batch.map(({ script }) => bench(start.subject, script)));
    const index = outcomes.findIndex(({ failure }) => sameSymptom(start.failure, failure));
    const [winner, failure] = [batch[index], outcomes[index]?.failure];
    if (!winner || !failure) continue;
    best = { subject: start.subject, schedule: winner.schedule, script: winner.script, failure };
    queue = candidates();
  }
  return best;
}
