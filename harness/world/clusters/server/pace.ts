import { setTimeout as delay } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Send, WireReply } from './wire.ts';

/**
 * kubeadm's administrator is subject to priority and fairness, which by default runs about 50 of its requests at once.
 * We stay well below that. A watch counts only until its headers arrive.
 */
const MAX_IN_FLIGHT = 16;
/** How long one request may wait, in all, for a server that keeps throttling it. */
const PATIENCE_SECONDS = 120;

/**
 * Bounds the requests in flight, and sends a throttled one again after its Retry-After. This covers the controller's
 * requests too, because throttling is a fault for a contract to inject, not for the server to add by chance.
 */
export function pace(send: Send): Send {
  const limit = pLimit(MAX_IN_FLIGHT);
  // A request keeps its place while it waits, so that a server that is overloaded gets fewer new ones.
  return (request) =>
    limit(async () => {
      for (let waited = 0; ; ) {
        const reply = await send(request);
        const seconds = throttledFor(reply);
        if (seconds === undefined) return reply;
        waited += seconds;
        if (waited > PATIENCE_SECONDS) {
          throw new Error(
            `The API server is throttling ${request.method} ${request.url.pathname} for more than ` +
              `${PATIENCE_SECONDS} s. Run with fewer --jobs, or as a member of system:masters, who are exempt.`,
            { cause: reply.body.toString() },
          );
        }
        await delay(seconds * 1000, undefined, { signal: request.signal });
      }
    });
}

/** The seconds to wait. An eviction that a disruption budget refuses gets 429 too, but that is a real answer. */
function throttledFor({ status, headers, body }: WireReply): number | undefined {
  // The reason is looked for as bytes, since the reply may be protobuf. A throttled request's reply names no resource.
  if (status !== 429 || body.includes('DisruptionBudget')) return undefined;
  return Math.max(Number(headers['retry-after']) || 0, 1);
}
