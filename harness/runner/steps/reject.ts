import type { Effect } from './context.ts';
import { createMatcher, summaryOf } from './matcher.ts';

export const reject: Effect<'reject', 'role' | 'fleet' | 'faults' | 'gateway'> = (
  args,
  { role, fleet, faults, gateway },
) => {
  const { as = 'reject', status, optional } = args;
  const matches = createMatcher(args, { role, fleet });
  let left = args.times ?? Number.POSITIVE_INFINITY;
  faults.open(as, { kind: 'reject', optional }, (fire) =>
    gateway.intercept({
      before(exchange) {
        if (!matches(exchange)) return undefined;
        fire(`rejected ${summaryOf(exchange)} with ${status}`);
        if (--left === 0) faults.clear(as);
        return status;
      },
    }),
  );
};
