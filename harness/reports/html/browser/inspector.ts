import type { Event } from '../../../model/event.ts';
import type { Recording } from '../page-data.ts';
import { type Address, linkTo } from './address.ts';
import { lastUpTo } from './axis.ts';
import { html } from './elements.ts';
import { createEventDetail } from './event-detail.ts';
import { createEventList } from './event-list.ts';
import { createFigure } from './figure.ts';

export interface Inspector {
  elements: HTMLElement[];
  /** To be called once its elements are on the page. */
  start(seq?: number): void;
}

/** Keeps the figure, the list, the detail and the address on the same event. */
export function createInspector(
  recording: Recording,
  heading: string[],
  here: Address,
  signal: AbortSignal,
): Inspector {
  const { events, violations } = recording;
  const bySeq = new Map(events.map((event) => [event.seq, event]));
  const figure = createFigure(recording, heading, select);
  const list = createEventList(recording, bySeq, select);
  const detail = createEventDetail(recording, bySeq, select);
  let selected: Event | undefined;

  /** For an event that was left out, it takes the one before. */
  function select(seq: number | undefined) {
    if (seq === undefined) return;
    selected = events[
      Math.max(
        0,
        lastUpTo(events, (event) => event.seq, seq),
      )
    ] as Event;
    for (const view of [figure, list, detail]) view.select(selected);
    history.replaceState(null, '', linkTo({ ...here, event: selected.seq }));
  }

  const move = (rows: number) => () => select(list.neighbour(rows)?.seq);
  const anywhere: Record<string, () => void> = {
    ArrowLeft: move(-1),
    ArrowRight: move(1),
    k: move(-1),
    j: move(1),
    v: () => select(violations[0]?.seq),
    c: () => select(selected?.cause),
    '+': () => figure.zoom(2),
    '=': () => figure.zoom(2),
    '-': () => figure.zoom(1 / 2),
  };
  // Anywhere else these keys scroll.
  const inList: typeof anywhere = {
    ArrowUp: move(-1),
    ArrowDown: move(1),
    PageUp: move(-15),
    PageDown: move(15),
    Home: move(-events.length),
    End: move(events.length),
  };

  function onKey(press: KeyboardEvent) {
    const target = press.target as Element;
    if (press.ctrlKey || press.metaKey || press.altKey || target instanceof HTMLSelectElement) return;
    const action = anywhere[press.key] ?? (target.matches('.events') ? inList[press.key] : undefined);
    if (!action) return;
    press.preventDefault();
    action();
  }

  return {
    elements: [figure.element, html('div', { class: 'panes' }, list.element, detail.element)],
    start(seq) {
      figure.draw();
      const last = events.at(-1) as Event;
      const firstResize = events.find(({ type }) => type === 'pool.resized') ?? events[0];
      select(seq ?? violations[0]?.seq ?? (last.outcome === 'completed' ? firstResize : last)?.seq);
      addEventListener('keydown', onKey, { signal });
      addEventListener('resize', figure.draw, { signal });
    },
  };
}
