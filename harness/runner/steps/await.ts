import { formatDuration, toMs } from '../../contract/duration.ts';
import { holds } from '../../contract/expression.ts';
import { goalOf, spelledOut } from '../../contract/steps/await.ts';
import { witness } from '../../judge/witness.ts';
import { bind } from '../../model/vocabulary.ts';
import { Halt } from '../waiting.ts';
import type { Effect, StepContext } from './context.ts';

type Needs = 'fleet' | 'faults' | 'recorder' | 'barriers';

export const awaitStep: Effect<'await', Needs> = (written, context) => {
  const args = spelledOut(written);
  return args.loops ? context.barriers.awaitLoops(args.loops) : reach(args, context);
};

async function reach(
  args: ReturnType<typeof spelledOut>,
  { fleet, faults, recorder, barriers }: Pick<StepContext, Needs>,
) {
  const { until, held, orAfter } = args;
  const done = () => (until ? holds(until, bind(fleet)) : fleet.faults.get(`${held}`).fired > 0n);
  if (!orAfter) {
    if (await barriers.until(done)) return;
    const instead = until ? `: ${witness(until, bind(fleet))}` : '';
    throw new Halt('stuck', `Waited ${formatDuration(barriers.patienceMs)} for ${goalOf(args)}${instead}.`);
  }
  if (!done() && (await barriers.awaitRest(done)) !== 'done') await barriers.advance(toMs(orAfter), done);
  if (done() || (await barriers.awaitRest(done)) === 'done') return;
  if (held) faults.waive(held, `The fault "${held}" had no effect in ${orAfter}, so the contract went on without it.`);
  else recorder.record({ type: 'note', text: `After ${orAfter} the contract went on without ${until}.` });
}
