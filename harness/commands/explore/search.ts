import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { variants } from './aim.ts';
import { scenes } from './arbitraries.ts';
import type { Bench } from './bench.ts';
import type { Outcome } from './outcome.ts';
import type { Schedule, Setting } from './schedule.ts';
import { type Script, spell } from './spell.ts';

/** One schedule that was run. */
export interface Attempt {
  /** Its place in the whole search, from 1, whatever the jobs and shards. */
  run: number;
  subject: number;
  schedule: Schedule;
  script: Script;
  outcome: Outcome;
}

interface SearchOptions {
  settings: readonly Setting[];
  bench: Bench;
  seed: number;
  runs: number;
  jobs: number;
  shard: { index: number; count: number };
  /** Asked before each run. */
  isOver(): boolean;
  onAttempt(attempt: Attempt): void;
}

/** A trail is a scene and the variants that are aimed by it. It depends on the seed and its own number alone. */
const TRAIL_RUNS = 5;
/** A variant that passes at this place in its trail is aimed at in turn, so that troubles come in pairs too. */
const DEEPEN_AT = 3;

export async function search(options: SearchOptions): Promise<void> {
  const { settings, bench, seed, runs, jobs, shard, isOver, onAttempt } = options;
  const freshScenes = settings.map(scenes);
  let next = shard.index - 1;
  let broken = false;

  /** Says whether the search goes on. */
  async function follow(trail: number): Promise<boolean> {
    const subject = trail % settings.length;
    const setting = settings[subject] as Setting;
    let aimed: fc.Arbitrary<Schedule> | undefined;
    for (let place = 0; place < TRAIL_RUNS; place++) {
      const run = trail * TRAIL_RUNS + place + 1;
      if (run > runs || broken || isOver()) return false;
      const source = aimed ?? (freshScenes[subject] as fc.Arbitrary<Schedule>);
      const [schedule] = fc.sample(source, { seed: mix(seed, run), numRuns: 1, unbiased: true }) as [Schedule];
      const script = spell(schedule, setting);
      const outcome = await bench(subject, script);
      onAttempt({ run, subject, schedule, script, outcome });
      if (!aimed || place === DEEPEN_AT) aimed = variants(schedule, outcome.sightings, setting) ?? aimed;
    }
    return true;
  }

  async function work() {
    for (let goOn = true; goOn; ) {
      const trail = next;
      next += shard.count;
      goOn = await follow(trail).catch((error) => {
        broken = true;
        throw error;
      });
    }
  }

  for (const job of await Promise.allSettled(Array.from({ length: jobs }, work))) {
    if (job.status === 'rejected') throw job.reason;
  }
}

/** Seeds that are close give fast-check first draws that are close, so they are scattered. */
function mix(seed: number, run: number): number {
  return createHash('sha256').update(`${seed}/${run}`).digest().readInt32BE();
}
