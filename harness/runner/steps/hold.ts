import { z } from 'zod';
import { duration, toMs } from '../../contract/duration.ts';
import type { Exchange } from '../../world/gateway/call.ts';
import { createMatcher, describeMatcher, matcherKeys, matcherUses, summaryOf } from './matcher.ts';
import { defineStep } from './step.ts';

const ENDINGS = { reply: undefined, error: 504, drop: 'drop' } as const;
const FATES = { reply: '', error: ', to end in a 504', drop: ', to end in a dropped connection' };

export const hold = defineStep({
  name: 'hold',
  kind: 'fault',
  description: 'Catches a matching request and keeps it until the fault is cleared. This is how a race is forced.',
  examples: [
    'hold: { request: pool.lower, at: before, as: write }',
    'hold: { request: pool.lower, at: after, end: error, for: 0s }',
  ],
  schema: z.strictObject({
    ...matcherKeys,
    at: z.enum(['before', 'after']).describe('Before it takes effect, or after that and before its reply is sent.'),
    end: z
      .enum(['reply', 'error', 'drop'])
      .default('reply')
      .describe(
        'It goes on as usual, gets a 504, or loses its connection. Held `before`, it takes effect only with `reply`.',
      ),
    for: duration.optional().describe('Clears itself this long after its first catch.'),
    times: z.int().min(1).default(1).describe('How many requests it catches.'),
  }),
  uses: (args) => matcherUses(args, 'hold'),
  describe: (args) => `will hold ${describeMatcher(args)} ${args.at} it takes effect`,
  perform(args, run) {
    const { as = 'hold', at, end, optional } = args;
    const matches = createMatcher(args, run);
    let left = args.times;
    let release = () => {};
    const released = new Promise<(typeof ENDINGS)[typeof end]>((resolve) => {
      release = () => resolve(ENDINGS[end]);
    });
    run.faults.open(as, { kind: 'hold', optional }, (fire) => {
      const catchIt = (exchange: Exchange) => {
        if (left === 0 || !matches(exchange)) return undefined;
        left--;
        if (args.for) run.world.clock.after(toMs(args.for), () => run.faults.clear(as));
        fire(`held ${at === 'after' ? 'the reply to ' : ''}${summaryOf(exchange)}${FATES[end]}`);
        return released;
      };
      const remove = run.gateway.intercept({ [at]: catchIt });
      return () => {
        remove();
        release();
      };
    });
  },
});
