import { z } from 'zod';
import type { Exchange } from '../../world/gateway/call.ts';
import { createMatcher, describeMatcher, matcherKeys, matcherUses, summaryOf } from './matcher.ts';
import { defineStep } from './step.ts';

export const lag = defineStep({
  name: 'lag',
  kind: 'fault',
  description: "Makes the controller's view stale: matching watches deliver nothing until the fault is cleared.",
  examples: ['lag: { request: machine.read, as: stale }', 'lag: { request: pool.read, reads: true }'],
  schema: z.strictObject({
    ...matcherKeys,
    reads: z
      .boolean()
      .optional()
      .describe(
        'Repeated reads get their first answer again, too. Fair only where the API does not promise fresh reads.',
      ),
  }),
  uses: (args) => matcherUses(args, 'lag'),
  describe: (args) => `will let ${describeMatcher(args)} fall behind`,
  perform(args, run) {
    const { as = 'lag', optional } = args;
    const matches = createMatcher(args, run);
    const answers = new Map<string, { body: ArrayBuffer; init: ResponseInit }>();
    let release = () => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    const keyOf = ({ call }: Exchange) => `${call.url.href} ${call.body}`;

    run.faults.open(as, { kind: 'lag', optional }, (fire) => {
      const remove = run.gateway.intercept({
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
  },
});
