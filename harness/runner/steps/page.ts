import { z } from 'zod';
import type { Exchange } from '../../world/gateway/call.ts';
import { faultKeys, summaryOf } from './matcher.ts';
import { defineStep } from './step.ts';

export const page = defineStep({
  name: 'page',
  kind: 'fault',
  description:
    "Answers lists in short pages: those of the platform's API if it pages, and Kubernetes lists that ask for a `limit`.",
  examples: ['page: { size: 1 }'],
  schema: z.strictObject({ size: z.int().min(1).describe('Items in a page.'), ...faultKeys }),
  uses: ({ as = 'page' }) => ({ newFault: as }),
  describe: ({ size }) => `will answer lists in pages of ${size}`,
  perform({ size, as = 'page', optional }, run) {
    run.faults.open(as, { kind: 'page', optional }, (fire) => {
      const restore = run.plane.api?.page?.(size);
      const shortens = ({ api, names, watch, call: { url } }: Exchange) => {
        if (api === 'platform' && restore) return names.includes('pool.read');
        if (watch || !(Number(url.searchParams.get('limit')) > size)) return false;
        url.searchParams.set('limit', `${size}`);
        return true;
      };
      const remove = run.gateway.intercept({
        before(exchange) {
          if (shortens(exchange)) fire(`shortened ${summaryOf(exchange)}`);
          return undefined;
        },
      });
      return () => {
        remove();
        restore?.();
      };
    });
  },
});
