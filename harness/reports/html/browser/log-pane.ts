import type { Event } from '../../../model/event.ts';
import { counted } from '../counted.ts';
import { lastUpTo } from '../last-up-to.ts';
import { HARNESS, isOrdered, type LogLine, linesBefore, severityOf } from '../log-line.ts';
import { readAddress, updateAddress } from './address.ts';
import { button, choice, fill, html, searchBox } from './elements.ts';
import { createLongList } from './long-list.ts';
import type { Outline } from './outline.ts';
import { moment } from './words.ts';

/** The last lines before an event are highlighted if they are this fresh, since they are likely to be about it. */
const JUST_BEFORE_MS = 100;

export interface LogPane {
  element: HTMLElement;
  select(event: Event): void;
}

/** The log as it reads from one event: where the event's marker goes, and how each line looks. */
export function logAround({ log, violating }: Outline, event: Event) {
  const next = linesBefore(log, event);
  const ordered = isOrdered(log);
  // A log without a record of the order cannot say on which side of the event the lines of the same instant fall.
  const unordered = ordered ? 0 : lastUpTo(log, ([time]) => time, Math.round(event.time)) + 1 - next;
  const severalRoles = new Set(log.flatMap(([, role]) => (role && role !== HARNESS ? role : []))).size > 1;
  const timeWidth = moment(log.at(-1)?.[0] ?? 0).length;

  function toneOf([time, , , afterEvent]: LogLine, index: number) {
    if (index >= next) return index < next + unordered ? 'just' : 'later';
    return unordered === 0 && time >= event.time - JUST_BEFORE_MS && afterEvent === log[next - 1]?.[3] ? 'just' : '';
  }

  return {
    next,
    unordered,
    marker() {
      const among = unordered === 1 ? 'the next line' : `the next ${counted(unordered)} lines`;
      const doubt = unordered > 0 ? `: in the same instant as ${among}, in an order that this log does not record` : '';
      const tone = violating.has(event.seq) ? 'violation' : event.actor;
      return html('p', { class: `now ${tone}` }, `${moment(event.time)}, event ${event.seq}${doubt}`);
    },
    line(index: number) {
      const line = log[index] as LogLine;
      const [time, role, text] = line;
      const kind = role === HARNESS ? 'omitted' : severityOf(line) ? 'severe' : '';
      return html(
        'p',
        { class: `${toneOf(line, index)} ${kind}`.trim() },
        html('time', {}, moment(time).padStart(timeWidth)),
        html('span', {}, severalRoles && role && role !== HARNESS ? `${role} ${text}` : text),
      );
    },
  };
}

/** The controller's log, scrolled to the selected event. All of it can be scrolled through and searched. */
export function createLogPane(outline: Outline): LogPane {
  const { log } = outline;
  const viewport = html('div', { class: 'log', tabindex: 0, role: 'region', 'aria-label': 'Controller log' });
  const rows = createLongList(viewport);
  const count = html('span', { class: 'soft small grow', role: 'status' });
  const errors = new Set(log.filter(severityOf));
  const kinds = { '': 'All lines', errors: `Errors (${counted(errors.size)})` };
  const search = searchBox('Search the log', 'Search the log', readAddress().log, filter);
  const which = choice('Lines to show', kinds, readAddress().lines, filter);
  let selected: Event;
  let rowCount = 0;

  function filter() {
    updateAddress({ log: search.value, lines: which.value });
    draw();
  }

  function showInContext(index: number) {
    search.value = '';
    which.value = '';
    filter();
    const row = index + Number(index >= linesBefore(log, selected));
    rows.scrollTo(row, 0.5);
    rows.row(row)?.classList.add('found');
    viewport.focus();
  }

  function draw() {
    if (log.length === 0) return void fill(viewport, html('p', { class: 'soft' }, 'No lines.'));
    const wanted = search.value.trim().toLowerCase();
    const filtered = wanted !== '' || which.value !== '';
    const matches = (line: LogLine) => (!which.value || errors.has(line)) && line[2].toLowerCase().includes(wanted);
    const shown = log.flatMap((line, index) => (!filtered || matches(line) ? index : []));
    const around = logAround(outline, selected);
    const marker = lastUpTo(shown, (index) => index, around.next - 1) + 1;
    rowCount = shown.length + 1;
    rows.show(rowCount, (row) => {
      if (row === marker) return around.marker();
      const index = shown[row < marker ? row : row - 1] as number;
      const line = around.line(index);
      if (filtered) line.append(button('In context', () => showInContext(index)));
      return line;
    });
    rows.scrollTo(marker, around.unordered > 0 ? 0.2 : 0.6);
    fill(count, `${filtered ? `${counted(shown.length)} of ` : ''}${counted(log.length, 'line')}`);
  }

  // The browser's own scrolling aims at the guessed height of the lines that are not built yet, and would stop short.
  viewport.onkeydown = (press) => {
    if (press.key !== 'Home' && press.key !== 'End') return;
    press.preventDefault();
    rows.scrollTo(press.key === 'Home' ? 0 : rowCount - 1, press.key === 'Home' ? 0 : 1);
  };

  const controls = log.length > 0 ? [search, which] : [];
  const bar = html('div', { class: 'bar' }, html('h2', {}, 'Controller log'), count, ...controls);
  return {
    element: html('section', { class: 'card log-card' }, bar, viewport),
    select(event) {
      selected = event;
      draw();
    },
  };
}
