import { BufferedResponse, type Client, type ReadRequest } from '../../buffered.ts';
import type { ApiReply } from '../api.ts';
import { readBody } from '../read-body.ts';
import { parseTarget, type Verb } from '../target.ts';
import { encodeBody } from './encode.ts';
import { list } from './list.ts';
import { cachedList } from './list-cache.ts';
import { resolve } from './resolve.ts';
import { serveAt } from './serve-call.ts';
import type { State } from './state.ts';
import { Failure, notAcceptable, unmodelled } from './status.ts';
import { watch } from './watch.ts';

const JSON_HEADERS = { 'content-type': 'application/json' };
const TEXT_HEADERS = { 'content-type': 'text/plain;charset=UTF-8' };

export function serveHttp(state: State, { method, url, headers, bytes }: ReadRequest, client: Client): Response {
  try {
    const target = parseTarget(method, url);
    if (target) checkAccept(target.verb, headers.get('accept'));
    if (target?.verb === 'watch') {
      return new Response(watch(resolve(state, target, url.searchParams), client), { headers: JSON_HEADERS });
    }
    if (target?.verb === 'list') {
      const encode = () => encodeBody(list(resolve(state, target, url.searchParams)));
      return new BufferedResponse(cachedList(state, url.pathname + url.search, encode), { headers: JSON_HEADERS });
    }
    const contentType = headers.get('content-type') ?? undefined;
    const body = bytes && readBody(bytes, contentType);
    return respond(serveAt(state, url, { method, contentType, body }));
  } catch (error) {
    if (error instanceof Failure) return respond(error);
    throw error;
  }
}

const USE_JSON = 'start the controller with --kube-api-content-type=application/json';

/** Refuses a client that cannot take plain JSON. The usual clients prefer tables or protobuf, but accept JSON too. */
function checkAccept(verb: Verb, accept: string | null): void {
  const isPlainJson = (choice: string) => /^\s*(application\/(json|\*)|\*\/\*)/.test(choice) && !/;\s*as=/.test(choice);
  // The client of a metadata-only watch also lists plain JSON as acceptable, but cannot read events of whole objects.
  if (verb === 'watch' && accept?.includes('as=PartialObjectMetadata'))
    throw unmodelled('metadata-only watches', notAcceptable('only whole objects are served'));
  if (!accept || accept.split(',').some(isPlainJson)) return;
  throw unmodelled(`replies as ${accept}`, notAcceptable(`only application/json is served: ${USE_JSON}`));
}

function respond(reply: ApiReply): Response {
  const { status, body } = reply;
  if (typeof body === 'string') return new BufferedResponse(body, { status, headers: TEXT_HEADERS });
  return new BufferedResponse(encodeBody(body), {
    status,
    headers: reply instanceof Failure ? reply.headers : JSON_HEADERS,
  });
}
