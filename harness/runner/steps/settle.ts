import { z } from 'zod';
import { advance } from '../advance.ts';
import { awaitRest } from '../barriers.ts';
import type { Run } from '../run.ts';
import { defineStep } from './step.ts';

/** Past the slowest clean-up timer of the controllers we know. */
const SECOND_CHANCE_MS = 16 * 60_000;
/** Ageing cannot reach a timer in memory, such as the 5 s between two looks at a draining Node. */
const REAL_GRACE_MS = 8000;

/** A controller at rest may be waiting on a timer, so it is given time before anything left undone counts against it. */
async function secondChance(run: Run) {
  const { referee, waiting } = run;
  const finished = () => referee.violations.length > 0 || !referee.unfinished();
  if (finished()) return 'rest';
  if (run.time !== 'aged' || !(await waiting.until(finished, REAL_GRACE_MS)))
    await advance(run, SECOND_CHANCE_MS, finished);
  return awaitRest(run);
}

export const settle = defineStep({
  name: 'settle',
  kind: 'barrier',
  description:
    'Clears every fault, starts or resumes the controllers, and waits until they have had several turns in which nothing changed. ' +
    'If the last one leaves an expectation unmet, 16 minutes pass before that counts.',
  examples: ['settle'],
  schema: z.undefined(),
  describe: () => 'let it settle',
  async perform(_none, run) {
    const { timeline, contract } = run;
    await timeline.turn({ actor: 'scenario' }, async () => run.faults.clearAll());
    for (const player of run.cast.values()) await player.do(player.state === 'paused' ? 'resume' : 'start');
    const isLast = timeline.events.filter(({ type }) => type === 'step').length === contract.steps.length;
    let state = await awaitRest(run);
    if (state === 'rest' && isLast) state = await secondChance(run);
    timeline.record({ type: 'run.settled', after: { restless: state === 'restless' } });
  },
});
