import { toMs } from '../../contract/duration.ts';
import type { Exchange } from '../../world/gateway/call.ts';
import type { Effect } from './context.ts';
import { createMatcher, summaryOf } from './matcher.ts';

export const lag: Effect<'lag', 'role' | 'fleet' | 'faults' | 'gateway' | 'plane'> = (
  args,
  { role, fleet, faults, gateway, plane },
) => {
  const { as = 'lag', optional } = args;
  const matches = createMatcher(args, { role, fleet });
  const answers = new Map<string, { body: ArrayBuffer; init: ResponseInit }>();
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const keyOf = ({ call }: Exchange) => `${call.url.href} ${call.body}`;

  faults.open(as, { kind: 'lag', optional }, (fire) => {
    const lagging = args.behind === undefined ? undefined : plane.api?.lag?.(toMs(args.behind));
    const remove = gateway.intercept({
      stream(exchange) {
        if (lagging || !matches(exchange)) return undefined;
        fire(`held back ${summaryOf(exchange)}`);
        return released;
      },
      async after(exchange, response) {
        const applies = lagging ? exchange.api === 'platform' : args.reads;
        if (!applies || exchange.watch || !exchange.names.includes('read') || !matches(exchange)) return undefined;
        if (lagging) {
          const stale = await lagging.answer(exchange.call);
          if (stale) fire(`gave an old answer to ${summaryOf(exchange)}`);
          return stale;
        }
        const old = answers.get(keyOf(exchange));
        if (old) fire(`gave an old answer to ${summaryOf(exchange)}`);
        else if (!response.ok) return undefined;
        const answer = old ?? { body: await response.arrayBuffer(), init: response };
        answers.set(keyOf(exchange), answer);
        return new Response(answer.body.slice(0), answer.init);
      },
    });
    return () => {
      remove();
      release();
      lagging?.end();
    };
  });
};
