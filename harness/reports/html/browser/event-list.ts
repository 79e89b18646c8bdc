import type { Event } from '../../../model/event.ts';
import { isRead, type Recording } from '../page-data.ts';
import { lastUpTo } from './axis.ts';
import { choice, fill, html } from './elements.ts';
import { moment, sentence, weightOf } from './words.ts';

/** The height of `.row` in the style sheet. */
const ROW = 26;
const SPARE_ROWS = 40;

const FILTERS = {
  changes: (event: Event) => weightOf(event) > 0,
  writes: (event: Event) => weightOf(event) > 0 || !isRead(event),
  all: () => true,
};

export interface EventList {
  element: HTMLElement;
  select(event: Event): void;
  /** The listed event this many rows from the selected one. */
  neighbour(rows: number): Event | undefined;
}

/** The list of a run's events. Only the rows near the viewport are built, so a long run stays fast. */
export function createEventList(
  { events, violations }: Recording,
  bySeq: Map<number, Event>,
  onSelect: (seq: number) => void,
): EventList {
  const violating = new Set(violations.map(({ seq }) => seq));
  const twoRoles = new Set(events.flatMap(({ role }) => role ?? [])).size > 1;
  const rows = html('div', { role: 'presentation' });
  const viewport = html('div', { class: 'events', role: 'listbox', tabindex: 0, 'aria-label': 'Events' }, rows);
  const count = html('span', { class: 'soft small grow' });
  let filter: keyof typeof FILTERS = 'changes';
  let listed = events;
  let selected: Event | undefined;

  function row(event: Event, index: number) {
    const { seq, time, actor, role, cause = 0 } = event;
    const element = html(
      'div',
      {
        class: `row ${violating.has(seq) ? 'violation' : actor}`,
        id: `event-${seq}`,
        role: 'option',
        'aria-selected': event === selected,
        'aria-posinset': index + 1,
        'aria-setsize': listed.length,
      },
      html('span', { class: 'time' }, moment(time, time < 60_000 ? 3 : 1)),
      html('span', { class: `who ${actor}` }, (twoRoles && role) || actor),
      html('span', { class: 'what' }, sentence(event)),
      role && html('code', { class: 'via' }, bySeq.get(cause)?.request?.summary),
    );
    element.style.top = `${index * ROW}px`;
    element.onclick = () => onSelect(seq);
    return element;
  }

  function draw() {
    const first = Math.max(0, Math.floor(viewport.scrollTop / ROW) - SPARE_ROWS);
    const near = listed.slice(first, first + Math.ceil(viewport.clientHeight / ROW) + 2 * SPARE_ROWS);
    fill(rows, ...near.map((event, index) => row(event, first + index)));
  }

  const position = () => lastUpTo(listed, ({ seq }) => seq, selected?.seq ?? 0);

  function select(event = selected) {
    selected = event;
    listed = events.filter((one) => one === selected || violating.has(one.seq) || FILTERS[filter](one));
    fill(count, `${listed.length.toLocaleString('en-US')} of ${events.length.toLocaleString('en-US')}`);
    rows.style.height = `${listed.length * ROW}px`;
    const [top, { scrollTop, clientHeight }] = [position() * ROW, viewport];
    if (top < scrollTop || top + ROW > scrollTop + clientHeight) viewport.scrollTop = top - ROW * 8;
    viewport.setAttribute('aria-activedescendant', `event-${event?.seq}`);
    draw();
  }

  viewport.onscroll = draw;
  const labels = { changes: 'Changes', writes: 'Changes and writes', all: 'Every request' };
  const which = choice('Events to list', labels, (value) => {
    filter = value;
    select();
  });
  const bar = html('div', { class: 'bar' }, html('h2', {}, 'Events'), count, which);
  return {
    element: html('section', { class: 'card' }, bar, viewport),
    select,
    neighbour: (distance) => listed[Math.max(0, Math.min(listed.length - 1, position() + distance))],
  };
}
