import { UNMODELLED_HEADER } from '../../../fakes/unmodelled.ts';
import type { Happening } from '../../model/event.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Change, Exchange, Review } from './call.ts';

type Redact = (text: string) => string;

const RECORDED_CHANGES = 20;
const RECORDED_VALUE_CHARS = 200;
/** No API reads with these methods, whatever its platform has named the request. */
const WRITING_METHODS = new Set(['PUT', 'PATCH', 'DELETE']);

/** The journal's record of a request. `status` is absent if the connection was dropped. */
export function describeRequest(
  exchange: Exchange,
  status: number | undefined,
  redact: Redact,
  changes?: Change[],
): Happening {
  const { call, names, pool, machine, summary, secret } = exchange;
  const { method, url } = call;
  const path = redact(url.pathname + url.search);
  const body = secret || call.body === '' ? undefined : redact(call.body).slice(0, LIMITS.recordedBodyChars);
  const request = { method, path, summary: redact(summary ?? `${method} ${url.pathname}`), names, status, body };
  return { type: 'request', pool, machine, request: { ...request, ...(changes && describeChanges(changes, redact)) } };
}

function describeChanges(changes: Change[], redact: Redact) {
  const textOf = (value: unknown) =>
    value === undefined ? undefined : redact(JSON.stringify(value)).slice(0, RECORDED_VALUE_CHARS);
  const isInSpec = ({ path }: Change) => path.startsWith('spec');
  const recorded = [...changes.filter(isInSpec), ...changes.filter((change) => !isInSpec(change))].slice(
    0,
    RECORDED_CHANGES,
  );
  return {
    changes: recorded.map(({ path, before, after }) => ({
      path: redact(path),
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
  redact: Redact,
): Happening | undefined {
  const gap = response.headers.get(UNMODELLED_HEADER);
  const what = [...new Set([review?.unmodelled, gap])].filter(Boolean).join(': ');
  if (what === '') return undefined;
  const couldHarm = review
    ? review.unmodelled !== undefined
    : names.includes('write') || WRITING_METHODS.has(call.method);
  return {
    type: 'note',
    text: `Not modelled, ${response.ok ? 'though accepted' : 'and refused'}: ${redact(what)}`,
    after: { unmodelled: couldHarm ? 'scaling' : 'other' },
  };
}
