import { text } from '../action.ts';
import { Refusal } from '../refusal.ts';
import type { Region } from '../standalone/region.ts';
import { endDryRun } from './checks.ts';

export const clientToken = text.max(64).optional();

/**
 * Carries out a request at most once for each client token. A repeat gets the first reply, even if the instances in it
 * have gone since. `prepare` validates the request and returns its effect; a request that it refuses leaves its token unused.
 */
export function once(
  action: string,
  input: { ClientToken?: string; DryRun: boolean },
  { tokens }: Region,
  prepare: () => () => object,
): object {
  const key = `${action}/${input.ClientToken}`;
  const parameters = JSON.stringify(input);
  const first = input.DryRun ? undefined : tokens.get(key);
  if (first?.parameters === parameters) return first.reply;
  if (first) {
    const message = 'The request uses the same client token as an earlier request, but other parameters.';
    throw new Refusal('IdempotentParameterMismatch', message);
  }
  const perform = prepare();
  endDryRun(input.DryRun);
  const reply = perform();
  if (input.ClientToken !== undefined) tokens.set(key, { parameters, reply });
  return reply;
}
