import type { Exchange } from '../../world/gateway/call.ts';
import type { Effect } from './context.ts';
import { createMatcher, summaryOf } from './matcher.ts';

export const lag: Effect<'lag', 'role' | 'fleet' | 'faults' | 'gateway'> = (args, { role, fleet, faults, gateway }) => {
  const { as = 'lag', optional } = args;
  const matches = createMatcher(args, { role, fleet });
  const answers = new Map<string, { body: ArrayBuffer; init: ResponseInit }>();
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const keyOf = ({ call }: Exchange) => `${call.url.href} ${call.body}`;

  faults.open(as, { kind: 'lag', optional }, (fire) => {
    const remove = gateway.intercept({
      stream(exchange) {
        if (!matches(exchange)) return undefined;
        fire(`held back ${summaryOf(exchange)}`);
        return released;
      },
      async after(exchange, response) {
        if (!args.reads || exchange.watch || !exchange.names.includes('read') || !matches(exchange)) return undefined;
        const old = answers.get(keyOf(exchange));
        if (old) fire(`gave an old answer to ${summaryOf(exchange)}`);
        const answer = old ?? { body: await response.arrayBuffer(), init: response };
        answers.set(keyOf(exchange), answer);
        return new Response(answer.body.slice(0), answer.init);
      },
    });
    return () => {
      remove();
      release();
    };
  });
};
