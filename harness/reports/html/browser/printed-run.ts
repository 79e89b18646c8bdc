import type { Event } from '../../../model/event.ts';
import { counted } from '../counted.ts';
import { lastUpTo } from '../last-up-to.ts';
import { severityOf } from '../log-line.ts';
import { type Child, fill, html } from './elements.ts';
import { factsOf, headingOf } from './event-detail.ts';
import { eventRow } from './event-list.ts';
import { logAround } from './log-pane.ts';
import type { Outline } from './outline.ts';

const LOG = { before: 20, after: 10, sameInstant: 60, errors: 10, last: 3 };
const EVENTS = { first: 20, around: 50, last: 20 };

const card = (kind: string, title: string, body: Element) =>
  html('section', { class: `card ${kind}` }, html('div', { class: 'bar' }, html('h2', {}, title)), body);

/**
 * What is printed in place of the panes, which scroll and so would lose most of what they hold: the whole timeline,
 * the first violation and the selected event with their requests and log lines, and the list of changes.
 */
export function printedRun(outline: Outline, picture: SVGSVGElement, selected: Event): HTMLElement[] {
  const violation = outline.bySeq.get(outline.violations[0]?.seq ?? 0);
  const subjects = [...new Set([violation ?? selected, selected])];
  return [
    card('whole', 'Timeline', picture),
    ...subjects.flatMap((event) => [
      card('', headingOf(event), html('div', { class: 'facts stack' }, ...factsOf(outline, event, true))),
      ...(outline.log.length > 0 ? [card('', `Controller log around event ${event.seq}`, log(outline, event))] : []),
    ]),
    card('list', 'Events', changes(outline, subjects)),
  ];
}

/** Fills `paper` afresh each time that the page is printed, and leaves it empty until then. */
export function fillWhenPrinted(paper: HTMLElement, content: () => HTMLElement[], signal: AbortSignal): void {
  let printing = false;
  const begin = () => {
    printing = true;
    fill(paper, ...content());
  };
  const end = () => {
    printing = false;
    if (!media.matches) fill(paper);
  };
  // Tools that emulate print change only the media query. During real printing Chromium changes it as well, back and
  // forth, after it has counted the pages. Filling the element anew at that point would cut the document short.
  const media = matchMedia('print');
  const emulate = () => media.matches && !printing && fill(paper, ...content());
  addEventListener('beforeprint', begin, { signal });
  addEventListener('afterprint', end, { signal });
  media.addEventListener('change', emulate, { signal });
  emulate();
}

function log(outline: Outline, event: Event): HTMLElement {
  const lines = outline.log;
  const { next, unordered, marker, line } = logAround(outline, event);
  const severe = (wanted: string) =>
    lines.flatMap((one, index) => (severityOf(one) === wanted ? index : [])).slice(0, LOG.errors);
  const errors = new Set([...severe('fatal'), ...severe('error')]);
  const end = next + Math.min(unordered, LOG.sameInstant) + LOG.after;
  const isShown = (index: number) =>
    (index >= next - LOG.before && index < end) || errors.has(index) || index >= lines.length - LOG.last;
  const rows = excerpt(lines.length, isShown, 'line', (index) => [index === next && marker(), line(index)]);
  return html('div', { class: 'log' }, ...rows, next === lines.length && marker());
}

function changes(outline: Outline, subjects: Event[]): HTMLElement {
  const listed = outline.events.filter((event) => outline.weigh(event) > 0 || subjects.includes(event));
  const middles = subjects.map((subject) => lastUpTo(listed, ({ seq }) => seq, subject.seq));
  const isShown = (index: number) =>
    index < EVENTS.first ||
    index >= listed.length - EVENTS.last ||
    middles.some((middle) => Math.abs(index - middle) <= EVENTS.around);
  const row = (index: number) => [eventRow(outline, listed[index] as Event, listed[index - 1], true)];
  return html('div', {}, ...excerpt(listed.length, isShown, 'event', row));
}

/** The rows that are shown, with a line for each stretch that is not. The last row must be among those shown. */
function excerpt(count: number, isShown: (index: number) => boolean, noun: string, rowsAt: (index: number) => Child[]) {
  const rows: Child[] = [];
  let skipped = 0;
  for (let index = 0; index < count; index++) {
    if (!isShown(index)) skipped++;
    else {
      rows.push(skipped > 0 && html('p', { class: 'omitted' }, `[${counted(skipped, noun)} not printed]`));
      rows.push(...rowsAt(index));
      skipped = 0;
    }
  }
  return rows;
}
