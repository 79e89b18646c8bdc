import { getResponse, type HttpHandler } from '../../../fakes/msw/index.ts';
import { remembering } from '../../../fakes/remembering.ts';
import type { CloudApi } from './cloud-api.ts';

/**
 * The reply of the first handler that gives one. A handler may read the body and then decline the request, so the next
 * gets a request whose body is unread.
 */
export async function firstReply(handlers: CloudApi['handlers'], newRequest: () => Request) {
  let request = newRequest();
  const [method, url] = [request.method.toUpperCase(), request.url.toLowerCase()];
  for (const handler of handlers.filter((one) => mayMatch(one, method, url))) {
    if (request.bodyUsed) request = newRequest();
    const reply = await getResponse([handler], request);
    if (reply) return reply;
  }
  return undefined;
}

/** msw compiles a handler's path anew for each request, so the handlers that plainly cannot match are not asked. */
function mayMatch(handler: CloudApi['handlers'][number], method: string, url: string): boolean {
  const info: Partial<HttpHandler['info']> = handler.info ?? {};
  if (typeof info.method === 'string' && info.method.toUpperCase() !== method) return false;
  return typeof info.path !== 'string' || fixedSegmentsOf(info.path).every((segment) => url.includes(segment));
}

/** The segments that every matching address has. None are claimed of a path with anything but `*` and `:name` in it. */
const fixedSegmentsOf = remembering((path) =>
  /^[\w./*:-]*$/.test(path)
    ? path
        .toLowerCase()
        .split('/')
        .filter((segment) => /^[\w-]+$/.test(segment))
    : [],
);
