import type { Journal } from '../../judge/journal.ts';
import { digestOf, formatJournal } from '../../judge/journal-text.ts';
import { digestOfData } from './canonical.ts';
import type { Setup } from './report.ts';

// A journal's header names its controller, but two builds can have the same name. The seal ties a journal to the
// binary, the flags and the rest of the setup in its report. It uses no key, so it is not a signature.

const eventsIn = (text: string) => text.slice(text.indexOf('\n') + 1);
const sealOf = (setup: Setup, header: object, text: string) =>
  digestOfData({ setup, header, events: digestOf(eventsIn(text)) });

export function sealJournal(setup: Setup, journal: Journal): string {
  const text = formatJournal(journal);
  return `${JSON.stringify({ ...journal.header, seal: sealOf(setup, journal.header, text) })}\n${eventsIn(text)}`;
}

/** Whether a journal is sealed to this setup. `text` must already have been parsed successfully as a journal. */
export function isSealed(setup: Setup, text: string): boolean {
  const { seal, ...header } = JSON.parse(`${text.trimStart().split('\n', 1)[0]}`);
  return seal === sealOf(setup, header, text);
}
