import type { ApiCall, ApiReply } from '../api.ts';
import { mediaTypeOf } from '../read-body.ts';
import { parseTarget } from '../target.ts';
import { discover } from './discovery.ts';
import { perform } from './perform.ts';
import { resolve } from './resolve.ts';
import type { State } from './state.ts';
import { badRequest, Failure, methodNotAllowed } from './status.ts';

const NO_QUERY = new URLSearchParams();

/** Serves any request except a watch, synchronously and with bodies already decoded. */
export function serveCall(state: State, call: ApiCall): ApiReply {
  const { path } = call;
  const mark = path.indexOf('?');
  if (mark < 0) return serveAt(state, { pathname: path, searchParams: NO_QUERY }, call);
  return serveAt(state, { pathname: path.slice(0, mark), searchParams: new URLSearchParams(path.slice(mark)) }, call);
}

/** The same for a request whose address has been parsed. */
export function serveAt(
  state: State,
  url: Pick<URL, 'pathname' | 'searchParams'>,
  { method, contentType, body }: Omit<ApiCall, 'path'>,
): ApiReply {
  const target = parseTarget(method, url);
  try {
    if (!target && method !== 'GET' && method !== 'HEAD') throw methodNotAllowed();
    if (!target) return { status: 200, body: discover(state, url.pathname) };
    if (target.verb === 'watch') throw badRequest('a watch is a stream: ask for it with fetch(), not call()');
    return perform(resolve(state, target, url.searchParams), body, mediaTypeOf(contentType));
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}
