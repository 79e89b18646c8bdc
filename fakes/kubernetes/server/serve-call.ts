import type { ApiCall, ApiReply } from '../api.ts';
import { mediaTypeOf } from '../read-body.ts';
import { parseTarget } from '../target.ts';
import { discover } from './discovery.ts';
import { perform } from './perform.ts';
import { resolve } from './resolve.ts';
import type { State } from './state.ts';
import { badRequest, Failure, methodNotAllowed } from './status.ts';

/** Serves any request except a watch, synchronously and with bodies already decoded. */
export function serveCall(state: State, { method, path, contentType, body }: ApiCall): ApiReply {
  const mark = path.indexOf('?');
  const pathname = mark < 0 ? path : path.slice(0, mark);
  const searchParams = new URLSearchParams(path.slice(pathname.length));
  const target = parseTarget(method, { pathname, searchParams });
  try {
    if (!target && method !== 'GET' && method !== 'HEAD') throw methodNotAllowed();
    if (!target) return { status: 200, body: discover(state, pathname) };
    if (target.verb === 'watch') throw badRequest('a watch is a stream: ask for it with fetch(), not call()');
    return perform(resolve(state, target, searchParams), body, mediaTypeOf(contentType));
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}
