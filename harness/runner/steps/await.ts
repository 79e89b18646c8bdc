import type { Clock } from '../../../fakes/time/clock.ts';
import { formatDuration, spanToMs } from '../../contract/duration.ts';
import { dependsOnTime, holds } from '../../contract/expression.ts';
import { goalOf, spelledOut } from '../../contract/steps/await.ts';
import { witness } from '../../judge/witness.ts';
import { TIMEOUTS } from '../../model/timeouts.ts';
import { bind } from '../../model/vocabulary.ts';
import { Halt } from '../barriers/waiting.ts';
import type { Effect } from './context.ts';

type Needs = 'clock' | 'fleet' | 'faults' | 'recorder' | 'barriers' | 'recheck';

export const awaitStep: Effect<'await', Needs> = async (
  written,
  { clock, fleet, faults, recorder, barriers, recheck },
) => {
  const args = spelledOut(written);
  const { until, held, loops, orAfter } = args;
  if (loops) return barriers.awaitLoops(loops);

  const done = () => (until ? holds(until, bind(fleet)) : fleet.faults.get(`${held}`).fired > 0n);
  const stopTicking = until && dependsOnTime(until) ? everyTick(clock, recheck) : undefined;
  const waited = orAfter ? barriers.untilOrAfter(done, spanToMs(orAfter, barriers.horizonMs)) : barriers.until(done);
  if (await waited.finally(stopTicking)) return;

  if (!orAfter) {
    const instead = until ? `: ${witness(until, bind(fleet))}` : '';
    throw new Halt('stuck', `Waited ${formatDuration(barriers.patienceMs)} for ${goalOf(args)}${instead}.`);
  }
  const time = spanToMs(orAfter, barriers.horizonMs) > barriers.horizonMs ? orAfter : 'a horizon';
  if (held) faults.waive(held, `The fault "${held}" had no effect in ${time}, so the contract went on without it.`);
  else
    recorder.record({
      type: 'note',
      text: `After ${time} the contract went on without ${until}.`,
      after: { givenUp: true },
    });
};

function everyTick(clock: Clock, callback: () => void): () => void {
  let cancel = clock.after(TIMEOUTS.tick, function tick() {
    cancel = clock.after(TIMEOUTS.tick, tick);
    callback();
  });
  return () => cancel();
}
