import type { Event } from '../../model/event.ts';
import { encodingsOf } from '../../runner/redact.ts';

/** Removes secrets from every string in some data. */
export type Scrub = <T>(data: T) => T;

const SHORTEST_LINE = 8;

/** A bundle is made to be published, so each secret is sought in all the forms that a request or a log gives it. */
export function scrubber(secrets: readonly string[]): Scrub {
  const forms = [...new Set(secrets)]
    .flatMap((secret) => [
      secret,
      ...encodingsOf(secret),
      ...secret.split('\n').filter((line) => line.length >= SHORTEST_LINE),
    ])
    .sort((a, b) => b.length - a.length);
  const clear = (_key: string, value: unknown) =>
    typeof value === 'string' ? forms.reduce((text, form) => text.replaceAll(form, '[secret]'), value) : value;
  return (data) => data && JSON.parse(JSON.stringify(data, clear));
}

/**
 * Scrubs only the fields whose text a controller chooses, so that a short secret cannot corrupt those that the judge
 * reads.
 */
export function scrubEvent(event: Event, scrub: Scrub): Event {
  const { text, request, before, after } = event;
  const taints = (values: Event['after']) => (values?.taints ? { ...values, taints: scrub(values.taints) } : values);
  return {
    ...event,
    text: scrub(text),
    request: request && { ...scrub(request), names: request.names },
    before: taints(before),
    after: taints(after),
  };
}
