import { sleep } from '../../../fakes/time/clock.ts';
import { spanToMs } from '../../contract/duration.ts';
import type { Exchange } from '../../world/gateway/call.ts';
import type { Effect } from './context.ts';
import { createMatcher, summaryOf } from './matcher.ts';

const ENDINGS = { reply: undefined, error: 504, drop: 'drop' } as const;
const FATES = { reply: '', error: ', to end in a 504', drop: ', to end in a dropped connection' };

export const hold: Effect<'hold', 'role' | 'fleet' | 'faults' | 'gateway' | 'clock' | 'barriers'> = (
  args,
  { role, fleet, faults, gateway, clock, barriers },
) => {
  const { as = 'hold', at, end, optional } = args;
  const matches = createMatcher(args, { role, fleet });
  let left = args.times;
  let release = () => {};
  const released = new Promise<(typeof ENDINGS)[typeof end]>((resolve) => {
    release = () => resolve(ENDINGS[end]);
  });
  faults.open(as, { kind: 'hold', optional }, (fire) => {
    const catchIt = (exchange: Exchange) => {
      if (left === 0 || !matches(exchange)) return undefined;
      left--;
      if (args.for) clock.after(spanToMs(args.for, barriers.horizonMs), () => faults.clear(as));
      fire(`held ${at === 'after' ? 'the reply to ' : ''}${summaryOf(exchange)}${FATES[end]}`);
      if (!args.each) return released;
      const timeUp = sleep(clock, spanToMs(args.each, barriers.horizonMs));
      return Promise.race([released, timeUp.then(() => ENDINGS[end])]);
    };
    const remove = gateway.intercept({ [at]: catchIt });
    return () => {
      remove();
      release();
    };
  });
};
