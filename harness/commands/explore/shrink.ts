import { anySchedule } from './arbitraries.ts';
import type { Executor } from './executor.ts';
import { type Failure, sameSymptom } from './run-summary.ts';
import type { Schedule, Setting } from './schedule.ts';
import { type GeneratedContract, toContract } from './to-contract.ts';

export interface Case {
  subject: number;
  schedule: Schedule;
  generated: GeneratedContract;
  failure: Failure;
}

interface ShrinkOptions {
  setting: Setting;
  execute: Executor;
  /** How many candidates are run at once, and in all. */
  width: number;
  budget: number;
  isOver(): boolean;
}

/** The size that shrinking minimises: the number of steps first, then of machines, then the length of the contract. */
export function sizeOf({ schedule, generated }: Pick<Case, 'schedule' | 'generated'>): number {
  const machines = schedule.pools.flatMap((pool) => pool.machines).length;
  return generated.document.steps.length * 1e6 + machines * 1e4 + JSON.stringify(generated.document).length;
}

/**
 * The smallest case found that still breaks the same expectation first. fast-check proposes the candidates. They are
 * tried here, not by its runner, since a real controller's runs are slow enough to need a budget and several at once.
 */
export async function shrink(start: Case, { setting, execute, width, budget, isOver }: ShrinkOptions): Promise<Case> {
  const keyOf = ({ generated }: Pick<Case, 'generated'>) => JSON.stringify(generated.document);
  const tried = new Set([keyOf(start)]);
  let best = start;

  function candidates() {
    const all = [...anySchedule.shrink(best.schedule, undefined)].map(({ value: schedule }) => {
      const candidate = { schedule, generated: toContract(schedule, setting) };
      return { ...candidate, key: keyOf(candidate), size: sizeOf(candidate) };
    });
    const fresh = all.filter(({ key, size }) => size <= sizeOf(best) && !tried.has(key));
    return [...new Map(fresh.map((one) => [one.key, one])).values()].sort((a, b) => a.size - b.size);
  }

  for (let queue = candidates(); queue.length > 0 && tried.size <= budget && !isOver(); ) {
    const batch = queue.splice(0, width);
    for (const { key } of batch) tried.add(key);
    const summaries = await Promise.all(batch.map(({ generated }) => execute(start.subject, generated)));
    const index = summaries.findIndex(({ failure }) => sameSymptom(start.failure, failure));
    const [winner, failure] = [batch[index], summaries[index]?.failure];
    if (!winner || !failure) continue;
    best = { subject: start.subject, schedule: winner.schedule, generated: winner.generated, failure };
    queue = candidates();
  }
  return best;
}
