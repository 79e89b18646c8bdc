import { UNMODELLED_HEADER } from '../../unmodelled.ts';
import type { ApiReply } from '../api.ts';
import { parseTarget, type Verb } from '../target.ts';
import { encodeBody } from './encode.ts';
import { resolve } from './resolve.ts';
import { mediaTypeOf, serveCall } from './serve-call.ts';
import type { State } from './state.ts';
import { badRequest, Failure, notAcceptable, unmodelled, unsupportedMediaType } from './status.ts';
import { watch } from './watch.ts';

const JSON_HEADERS = { 'content-type': 'application/json' };

export async function serveHttp(state: State, request: Request): Promise<Response> {
  const { method, headers } = request;
  const url = new URL(request.url);
  try {
    const target = parseTarget(method, url);
    if (target) checkAccept(target.verb, headers.get('accept'));
    if (target?.verb === 'watch') {
      return new Response(watch(resolve(state, target, url.searchParams), request), { headers: JSON_HEADERS });
    }
    const contentType = mediaTypeOf(headers.get('content-type'));
    const body = request.body ? parseBody(await request.text(), contentType) : undefined;
    return respond(serveCall(state, { method, path: url.pathname + url.search, contentType, body }));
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

function parseBody(text: string, mediaType: string): unknown {
  // The patch code refuses server-side apply by name.
  if (text === '' || mediaType.startsWith('application/apply-patch')) return undefined;
  if (!/^application\/([\w-]+\+)?json$/.test(mediaType)) {
    const failure = unsupportedMediaType(`the body of the request must be JSON: ${USE_JSON}`);
    throw /protobuf|yaml/.test(mediaType) ? unmodelled(`bodies in ${mediaType}`, failure) : failure;
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    throw badRequest(`the body is not JSON: ${error instanceof Error ? error.message : error}`);
  }
}

function respond(reply: ApiReply): Response {
  const { status, body } = reply;
  if (typeof body === 'string') return new Response(body, { status });
  const headers: Record<string, string> = { ...JSON_HEADERS };
  if (reply instanceof Failure) {
    const retryAfter = reply.body.details?.retryAfterSeconds;
    if (retryAfter) headers['retry-after'] = String(retryAfter);
    if (reply.unmodelled) headers[UNMODELLED_HEADER] = reply.unmodelled.replace(/[^ -~]/g, '?');
  }
  return new Response(encodeBody(body), { status, headers });
}
