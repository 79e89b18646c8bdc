import { UNMODELLED_HEADER } from '../../../fakes/unmodelled.ts';
import type { Happening } from '../../model/event.ts';
import type { Change, Exchange, Review } from './call.ts';

const RECORDED_CHANGES = 20;
/** No API reads with these methods, whatever its platform has named the request. */
const WRITING_METHODS = new Set(['PUT', 'PATCH', 'DELETE']);

/**
 * The journal's record of a request. `status` is absent if the connection was dropped. Texts are left whole, because
 * the recorder must remove secrets before it cuts them.
 */
export function describeRequest(exchange: Exchange, status: number | undefined, changes?: Change[]): Happening {
  const { call, names, pool, machine, machines, summary, secret, isLate, namedAt } = exchange;
  const { method, url } = call;
  const path = url.pathname + url.search;
  const body = secret || call.body === '' ? undefined : call.body;
  const request = { method, path, summary: summary ?? `${method} ${url.pathname}`, names, status, body };
  const arrival = isLate && names.includes('machine.delete') && { arrivedAfter: namedAt };
  return {
    type: 'request',
    pool,
    machine,
    request: { ...request, ...(machines && { machines }), ...arrival, ...(changes && describeChanges(changes)) },
  };
}

function describeChanges(changes: Change[]) {
  const textOf = (value: unknown) => (value === undefined ? undefined : JSON.stringify(value));
  const isInSpec = ({ path }: Change) => path.startsWith('spec');
  const recorded = [...changes.filter(isInSpec), ...changes.filter((change) => !isInSpec(change))].slice(
    0,
    RECORDED_CHANGES,
  );
  return {
    changes: recorded.map(({ path, before, after }) => ({
      path,
      before: textOf(before),
      after: textOf(after),
    })),
    moreChanges: changes.length - recorded.length || undefined,
  };
}

/**
 * The note for a call that the world does not model, or nothing for any other call. The value `scaling` marks a write
 * that could have done harm, which keeps the run from passing. `other` marks a refused read or harmless write.
 */
export function describeUnmodelled(
  { names, call }: Exchange,
  response: Response,
  review: Review | undefined,
): Happening | undefined {
  const gap = response.headers.get(UNMODELLED_HEADER);
  const what = [...new Set([review?.unmodelled, gap])].filter(Boolean).join(': ');
  if (what === '') return undefined;
  const couldHarm = review
    ? review.unmodelled !== undefined
    : names.includes('write') || WRITING_METHODS.has(call.method);
  return {
    type: 'note',
    text: `Not modelled, ${response.ok ? 'though accepted' : 'and refused'}: ${what}`,
    after: { unmodelled: couldHarm ? 'scaling' : 'other' },
  };
}
