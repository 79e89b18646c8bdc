import { holds } from '../../contract/expression.ts';
import type { Matcher } from '../../contract/steps/matcher.ts';
import { listOf } from '../../contract/terms.ts';
import { bind } from '../../model/vocabulary.ts';
import type { Exchange } from '../../world/gateway/call.ts';
import type { StepContext } from './context.ts';

const machinesOf = ({ machine, machines }: Exchange) => machines ?? (machine === undefined ? [] : [machine]);

/** Returns the test for a fault's requests. It counts the matches for `skip`, so call it once for each request. */
export function createMatcher(
  matcher: Matcher,
  { role, fleet }: Pick<StepContext, 'role' | 'fleet'>,
): (exchange: Exchange) => boolean {
  const { request, pool, machine, by = role, when } = matcher;
  let toSkip = matcher.skip ?? 0;
  const poolsOf = (exchange: Exchange) =>
    exchange.pools ??
    (exchange.pool ? [exchange.pool] : machinesOf(exchange).map((name) => fleet.machines.get(name).pool));
  return (exchange) =>
    exchange.role === by &&
    listOf(request).some((wanted) => namesOf(exchange).includes(wanted)) &&
    (!pool || poolsOf(exchange).includes(pool)) &&
    (!machine || machinesOf(exchange).includes(machine)) &&
    (!when || holds(when, bind(fleet))) &&
    toSkip-- <= 0;
}

/** A replica renews its Lease every few seconds, which would use up a fault that waits for any `read` or `write`. */
const namesOf = ({ names, replica }: Exchange) =>
  replica !== undefined && names[0]?.startsWith('lease.') ? names.slice(0, 1) : names;

export const summaryOf = ({ summary, call }: Exchange) => summary ?? `${call.method} ${call.url.pathname}`;
