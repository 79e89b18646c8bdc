import type { Exchange } from '../../world/gateway/call.ts';
import type { Effect } from './context.ts';
import { summaryOf } from './matcher.ts';

export const page: Effect<'page', 'faults' | 'gateway' | 'plane'> = (
  { size, as = 'page', optional },
  { faults, gateway, plane },
) => {
  faults.open(as, { kind: 'page', optional }, (fire) => {
    const restore = plane.api?.page?.(size);
    const shortens = ({ api, names, watch, call: { url } }: Exchange) => {
      if (api === 'platform' && restore) return names.includes('pool.read');
      if (watch || !(Number(url.searchParams.get('limit')) > size)) return false;
      url.searchParams.set('limit', `${size}`);
      return true;
    };
    const remove = gateway.intercept({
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
};
