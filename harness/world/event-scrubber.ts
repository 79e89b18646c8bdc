import { type Event, isController, type Values } from '../model/event.ts';
import { LIMITS } from '../model/limits.ts';
import { createScrubber, type Scrubber } from '../system/secrets/scrubber.ts';

/** Makes a run's events fit to be stored and shown, in a way that leaves its journal with the same verdict. */
export interface EventScrubber {
  /** The event without secrets, and with its long texts cut. */
  event(event: Event): Event;
  /** Scrubs a text that may quote the true names in earlier events. */
  quotation(text: string): string;
}

const RECORDED_VALUE_CHARS = 200;
/** Requests repeat, so a text is searched only the first time. This many are remembered. */
const REMEMBERED_TEXTS = 10_000;
/** The values of these fields are the harness's own words, and the judge compares them. */
const OWN_WORDS = new Set(['phase', 'load', 'chosenBy', 'orderedBy', 'step', 'kind', 'work', 'unmodelled']);

/**
 * Free text loses every secret. Names need more care, because the judge tells things apart by them and contracts refer
 * to them. `published` is the text of the run's contract and invariants, which the journal's header holds anyway.
 */
export function createEventScrubber(scrubber: Scrubber, published: string): EventScrubber {
  const aliases = new Map<string, string>();
  const uses = new Map<string, number>();
  const texts = new Map<string, string>();
  /** Absent until a controller has started. The names before that are the scenario's own. */
  let ofNames: Scrubber | undefined;

  function aliasFor(name: string): string {
    const scrubbed = ofNames?.text(name) ?? name;
    if (scrubbed === name || published.includes(name)) return name;
    // Two names that differ only in their secrets must remain two.
    const use = (uses.get(scrubbed) ?? 0) + 1;
    uses.set(scrubbed, use);
    return use === 1 ? scrubbed : `${scrubbed}#${use}`;
  }

  function name(original: string): string {
    if (!aliases.has(original)) aliases.set(original, aliasFor(original));
    return aliases.get(original) as string;
  }

  function text(original: string): string {
    if (texts.size > REMEMBERED_TEXTS) texts.clear();
    if (original.length > RECORDED_VALUE_CHARS) return scrubber.text(original);
    if (!texts.has(original)) texts.set(original, scrubber.text(original));
    return texts.get(original) as string;
  }

  function values(fields: Values): Values {
    const scrub = (value: Values[string]) =>
      Array.isArray(value) ? value.map(name) : typeof value === 'string' ? name(value) : value;
    return Object.fromEntries(
      Object.entries(fields).map(([key, value]) => [key, OWN_WORDS.has(key) ? value : scrub(value)]),
    );
  }

  function request(record: NonNullable<Event['request']>): Event['request'] {
    const value = (json?: string) => json && scrubber.text(json, RECORDED_VALUE_CHARS);
    const { path, summary, body, changes, machines } = record;
    return {
      ...record,
      path: text(path),
      summary: text(summary),
      body: body && scrubber.text(body, LIMITS.recordedBodyChars),
      ...(machines && { machines: machines.map(name) }),
      ...(changes && {
        changes: changes.map((one) => ({ path: text(one.path), before: value(one.before), after: value(one.after) })),
      }),
    };
  }

  return {
    event(original) {
      const event = { ...original };
      if (event.request) event.request = request(event.request);
      if (scrubber.secrets.length === 0) return event;
      if (event.type === 'process.started')
        ofNames ??= createScrubber(scrubber.secrets.filter((secret) => !published.includes(secret)));
      for (const key of ['pool', 'set', 'machine', 'claim', 'pod'] as const)
        if (event[key]) event[key] = name(event[key]);
      for (const key of ['before', 'after'] as const) if (event[key]) event[key] = values(event[key]);
      // The text of a `process` event is a role, by which reports find the controller.
      if (event.text && !isController(event.text)) event.text = text(event.text);
      return event;
    },
    quotation: (quoting) => (ofNames && uses.size > 0 ? ofNames.text(quoting) : quoting),
  };
}
