import { z } from 'zod';
import { duration, formatDuration, toMs } from '../../contract/duration.ts';
import { holds } from '../../contract/expression.ts';
import { exactlyOne, expression, name } from '../../contract/terms.ts';
import { bind } from '../../model/vocabulary.ts';
import { witness } from '../../judge/witness.ts';
import { advance } from '../advance.ts';
import { awaitLoops, awaitRest } from '../barriers.ts';
import type { Run } from '../run.ts';
import { Halt } from '../waiting.ts';
import { defineStep } from './step.ts';

const longForm = z
  .strictObject({
    until: expression.optional().describe('This holds. An expression alone means the same.'),
    held: name.optional().describe('This fault has had an effect: a `hold` has caught its request.'),
    loops: z.int().min(1).max(1000).optional().describe('The controller has had this many whole turns.'),
    orAfter: duration
      .optional()
      .describe('The way on for a safe controller that never does it: once it is at rest and this time has passed.'),
  })
  .refine(...exactlyOne('until', 'held', 'loops'))
  .refine(({ loops, orAfter }) => !(loops && orAfter), '`orAfter` goes with `until` or `held`.');

type Args = z.infer<typeof longForm>;

const spelledOut = (args: string | Args): Args => (typeof args === 'string' ? { until: args } : args);
const goalOf = ({ until, held, loops }: Args) =>
  until ?? (held ? `an effect of the fault "${held}"` : `${loops} loop${loops === 1 ? '' : 's'}`);

async function reach(args: Args, run: Run) {
  const { until, held, orAfter } = args;
  const { fleet, violations } = run.referee;
  const done = () => (until ? holds(until, bind(fleet)) : fleet.faults.get(`${held}`).fired > 0n);
  if (orAfter) {
    if (!done() && (await awaitRest(run, done)) !== 'done') await advance(run, toMs(orAfter), done);
    if (done() || (await awaitRest(run, done)) === 'done') return;
    if (!held)
      return void run.timeline.record({
        type: 'note',
        text: `After ${orAfter} the contract went on without ${until}.`,
      });
    return run.faults.waive(
      held,
      `The fault "${held}" had no effect in ${orAfter}, so the contract went on without it.`,
    );
  }
  // Once the verdict is a fail, all that waiting can add is the rest of the story.
  const hasFailed = () => violations.length > 0;
  if ((await run.waiting.until(() => done() || hasFailed(), run.patienceMs)) && !done()) await awaitRest(run, done);
  if (done()) return;
  const instead = until ? `: ${witness(until, bind(fleet))}` : '';
  throw new Halt(
    'stuck',
    `Waited ${hasFailed() ? 'in vain' : formatDuration(run.patienceMs)} for ${goalOf(args)}${instead}.`,
  );
}

export const awaitStep = defineStep({
  name: 'await',
  kind: 'barrier',
  description: 'Waits, with the faults still open. If what it waits for never comes, the run is `inconclusive`.',
  examples: ['await: pools.workers.desired == 4', 'await: { loops: 5 }', 'await: { held: write, orAfter: 16m }'],
  schema: z.union([expression, longForm]),
  uses: (args) => ({ expression: spelledOut(args).until, fault: spelledOut(args).held }),
  describe: (args) => `waited for ${goalOf(spelledOut(args))}`,
  perform(short, run) {
    const args = spelledOut(short);
    return args.loops ? awaitLoops(run, args.loops) : reach(args, run);
  },
});
