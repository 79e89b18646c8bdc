import type { Event } from '../../../model/event.ts';
import { counted } from '../counted.ts';
import { lastUpTo } from '../last-up-to.ts';
import { isRead, isRefused } from '../page-data.ts';
import { readAddress, updateAddress } from './address.ts';
import { choice, fill, html } from './elements.ts';
import { createLongList } from './long-list.ts';
import type { Outline } from './outline.ts';
import { moment, sentence, span } from './words.ts';

/** A pause between two rows is pointed out from this length on. */
const LONG_PAUSE_MS = 120_000;
const LISTS = { '': 'Changes', writes: 'Changes and writes', all: 'Every request' };

export interface EventList {
  element: HTMLElement;
  select(event: Event): void;
  /** The listed event this many rows from the selected one. */
  neighbour(rows: number): Event | undefined;
}

/** One event as a row. `folded` says that its repeats are not listed, so that the row must speak for them. */
export function eventRow(outline: Outline, event: Event, previous: Event | undefined, folded: boolean): HTMLElement {
  const { seq, time, actor, role, cause = 0 } = event;
  const pause = time - (previous?.time ?? time);
  const repeats = folded && outline.repeats.get(event);
  const via = role && outline.bySeq.get(cause)?.request?.summary;
  return html(
    'div',
    { class: `row ${outline.violating.has(seq) ? 'violation' : actor}` },
    pause >= LONG_PAUSE_MS && html('span', { class: 'pause' }, `${span(pause)} later`),
    html('span', { class: 'time' }, moment(time, time < 60_000 ? 3 : time < 3_600_000 ? 1 : 0)),
    html('span', { class: `who ${actor}` }, outline.who(event)),
    html(
      'span',
      { class: 'says' },
      html('span', { class: 'what' }, sentence(event)),
      repeats && html('span', { class: 'soft' }, ` ${counted(repeats.count)} times, until ${moment(repeats.until, 0)}`),
      via && html('code', { class: 'via' }, via),
    ),
  );
}

export function createEventList(outline: Outline, onSelect: (seq: number) => void): EventList {
  const { events, weigh } = outline;
  const viewport = html('div', { class: 'events', role: 'listbox', tabindex: 0, 'aria-label': 'Events' });
  const rows = createLongList(viewport);
  const count = html('span', { class: 'soft small grow' });
  let listed: Event[] = [];
  let selected: Event | undefined;

  const which = choice('Events to list', LISTS, readAddress().list, (list) => {
    updateAddress({ list });
    relist();
  });
  const belongs = (event: Event) =>
    weigh(event) > 0 || which.value === 'all' || (which.value === 'writes' && (!isRead(event) || isRefused(event)));
  const position = () => lastUpTo(listed, ({ seq }) => seq, selected?.seq ?? 0);

  function rowAt(index: number) {
    const event = listed[index] as Event;
    const row = eventRow(outline, event, listed[index - 1], which.value === '');
    Object.assign(row, { id: `event-${event.seq}`, onclick: () => onSelect(event.seq) });
    row.setAttribute('role', 'option');
    row.setAttribute('aria-selected', `${event === selected}`);
    row.setAttribute('aria-posinset', `${index + 1}`);
    row.setAttribute('aria-setsize', `${listed.length}`);
    return row;
  }

  /** The selected event is always listed, even if the reader has asked for no events of its kind. */
  function relist() {
    listed = events.filter((event) => event === selected || belongs(event));
    fill(count, `${counted(listed.length)} of ${counted(events.length)}`);
    rows.show(listed.length, rowAt);
    rows.scrollTo(position(), 0.5);
  }

  function select(event: Event) {
    const previous = selected;
    selected = event;
    viewport.setAttribute('aria-activedescendant', `event-${event.seq}`);
    if (!previous || !belongs(previous) || !belongs(event)) return relist();
    viewport.querySelector('[aria-selected=true]')?.setAttribute('aria-selected', 'false');
    if (!rows.isVisible(position())) rows.scrollTo(position(), 0.5);
    rows.row(position())?.setAttribute('aria-selected', 'true');
  }

  const bar = html('div', { class: 'bar' }, html('h2', {}, 'Events'), count, which);
  return {
    element: html('section', { class: 'card list' }, bar, viewport),
    select,
    neighbour: (distance) => listed[Math.max(0, Math.min(listed.length - 1, position() + distance))],
  };
}
