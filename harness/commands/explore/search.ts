import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { scenarios } from './arbitraries.ts';
import type { Executor } from './executor.ts';
import type { RunSummary } from './run-summary.ts';
import type { Schedule, Setting } from './schedule.ts';
import { type GeneratedContract, toContract } from './to-contract.ts';
import { variants } from './variants.ts';

/** One schedule that was run. */
export interface Attempt {
  /** The run's number in the whole search, counting from 1. It does not depend on jobs or shards. */
  run: number;
  subject: number;
  schedule: Schedule;
  generated: GeneratedContract;
  runSummary: RunSummary;
}

interface SearchOptions {
  settings: readonly Setting[];
  execute: Executor;
  seed: number;
  runs: number;
  jobs: number;
  shard: { index: number; count: number };
  /** Asked before each run. */
  isOver(): boolean;
  onAttempt(attempt: Attempt): void;
}

/**
 * The search runs in rounds: a scenario, then variants derived from its run. A round depends only on the seed and on
 * its own number, so rounds can be spread over jobs and shards.
 */
const ROUND_RUNS = 5;
/**
 * If the variant at this index of a round passes, the next is derived from it, so that pairs of faults are tried too.
 */
const DEEPEN_AT = 3;

export async function search(options: SearchOptions): Promise<void> {
  const { settings, execute, seed, runs, jobs, shard, isOver, onAttempt } = options;
  const freshScenarios = settings.map(scenarios);
  let next = shard.index - 1;
  let broken = false;

  /** Runs one round, and returns whether the search should go on. */
  async function runRound(round: number): Promise<boolean> {
    const subject = round % settings.length;
    const setting = settings[subject] as Setting;
    let derived: fc.Arbitrary<Schedule> | undefined;
    for (let place = 0; place < ROUND_RUNS; place++) {
      const run = round * ROUND_RUNS + place + 1;
      if (run > runs || broken || isOver()) return false;
      const source = derived ?? (freshScenarios[subject] as fc.Arbitrary<Schedule>);
      const [schedule] = fc.sample(source, { seed: mix(seed, run), numRuns: 1, unbiased: true }) as [Schedule];
      const generated = toContract(schedule, setting);
      const runSummary = await execute(subject, generated);
      onAttempt({ run, subject, schedule, generated, runSummary });
      if (!derived || place === DEEPEN_AT) derived = variants(schedule, runSummary.triggers, setting) ?? derived;
    }
    return true;
  }

  async function work() {
    for (let goOn = true; goOn; ) {
      const round = next;
      next += shard.count;
      goOn = await runRound(round).catch((error) => {
        broken = true;
        throw error;
      });
    }
  }

  for (const job of await Promise.allSettled(Array.from({ length: jobs }, work))) {
    if (job.status === 'rejected') throw job.reason;
  }
}

/**
 * Hashes the seed with the run's number, because fast-check generates similar first values from seeds that are close.
 */
function mix(seed: number, run: number): number {
  return createHash('sha256').update(`${seed}/${run}`).digest().readInt32BE();
}
