import { textAt } from '../../../fakes/kubernetes/server/json.ts';
import type { Exchange } from '../../world/gateway/call.ts';
import type { Effect } from './context.ts';
import { summaryOf } from './matcher.ts';

/** The fault fires only when a list is really cut. A list that fits on one short page has tested nothing. */
export const page: Effect<'page', 'faults' | 'gateway' | 'plane'> = (
  { size, as = 'page', optional },
  { faults, gateway, plane },
) => {
  faults.open(as, { kind: 'page', optional }, (fire) => {
    const onCut = (list: string) => fire(`cut ${list} short`);
    const restore = plane.api?.page?.(size, onCut);
    const limited = new WeakSet<Exchange>();
    const remove = gateway.intercept({
      before(exchange) {
        const { searchParams } = exchange.call.url;
        const pagesItself = exchange.api === 'platform' && restore;
        const isList = exchange.names.includes('read') && !exchange.watch;
        if (pagesItself || !isList || !(Number(searchParams.get('limit')) >= size)) return undefined;
        searchParams.set('limit', `${size}`);
        limited.add(exchange);
        return undefined;
      },
      async after(exchange, response) {
        if (limited.has(exchange) && (await isCut(exchange, response))) onCut(summaryOf(exchange));
        return undefined;
      },
    });
    return () => {
      remove();
      restore?.();
    };
  });
};

/** A reply in protobuf is not decoded here, so there a cut shows only when the client asks for the next page. */
async function isCut({ call }: Exchange, response: Response): Promise<boolean> {
  if (!response.headers.get('content-type')?.includes('json')) return Boolean(call.url.searchParams.get('continue'));
  return textAt(await response.clone().json(), 'metadata.continue') !== '';
}
