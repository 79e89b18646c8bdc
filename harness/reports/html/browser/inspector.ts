import type { Event } from '../../../model/event.ts';
import { counted } from '../counted.ts';
import type { Recording } from '../page-data.ts';
import { readVisit, updateAddress } from './address.ts';
import { html, isTyping } from './elements.ts';
import { createEventDetail } from './event-detail.ts';
import { createEventList } from './event-list.ts';
import { createFigure } from './figure.ts';
import { createLogPane } from './log-pane.ts';
import { outlineOf } from './outline.ts';
import { fillWhenPrinted, printedRun } from './printed-run.ts';

export interface Inspector {
  elements: HTMLElement[];
  /** Why the event that the address names cannot be shown, if it cannot. */
  warning?: string;
  /** To be called once its elements are on the page. */
  start(): void;
  /** Selects an event and scrolls the page to it. */
  goTo(seq: number): void;
}

/** Keeps the figure, the list, the detail, the log and the address on the same event. `linked` is the address's. */
export function createInspector(
  recording: Recording,
  heading: string[],
  linked: string | undefined,
  signal: AbortSignal,
): Inspector {
  const outline = outlineOf(recording);
  const { events, violations, bySeq } = outline;
  const figure = createFigure(outline, heading, select);
  const list = createEventList(outline, select);
  const detail = createEventDetail(outline, select);
  const log = createLogPane(outline);
  const panes = html('div', { class: 'panes screen' }, list.element, detail.element, log.element);
  const paper = html('div', { class: 'printed' });
  const wanted = /^\d+$/.test(linked ?? '') ? bySeq.get(Number(linked)) : undefined;
  let selected = wanted ?? firstToShow(recording);

  function show() {
    // The detail comes before the list, because its height decides how many rows of the list are in view.
    for (const view of [figure, detail, list, log]) view.select(selected);
  }

  function select(seq: number | undefined) {
    const event = bySeq.get(seq ?? 0);
    if (!event) return;
    selected = event;
    show();
    updateAddress({ event: `${seq}` }, { automatic: false });
  }

  function goTo(seq: number) {
    select(seq);
    panes.scrollIntoView();
    panes.querySelector<HTMLElement>('.events')?.focus({ preventScroll: true });
  }

  const move = (rows: number) => () => select(list.neighbour(rows)?.seq);
  const anywhere: Record<string, () => void> = {
    ArrowLeft: move(-1),
    ArrowRight: move(1),
    k: move(-1),
    j: move(1),
    v: () => select(violations[0]?.seq),
    c: () => select(selected.cause),
    '+': () => figure.zoom(2),
    '=': () => figure.zoom(2),
    '-': () => figure.zoom(1 / 2),
  };
  // Outside the list these keys scroll, as they do on any page.
  const inList: typeof anywhere = {
    ArrowUp: move(-1),
    ArrowDown: move(1),
    PageUp: move(-15),
    PageDown: move(15),
    Home: move(-events.length),
    End: move(events.length),
  };

  function onKey(press: KeyboardEvent) {
    if (press.ctrlKey || press.metaKey || press.altKey || isTyping(press)) return;
    const action = anywhere[press.key] ?? ((press.target as Element).matches('.events') && inList[press.key]);
    if (!action) return;
    press.preventDefault();
    action();
  }

  return {
    elements: [figure.element, panes, paper],
    warning: linked && !wanted ? `${whyMissing(linked, recording)} Event ${selected.seq} is shown instead.` : undefined,
    goTo,
    start() {
      figure.draw();
      show();
      if (!linked) updateAddress({ event: `${selected.seq}` }, { automatic: true });
      else if (wanted && !readVisit().automatic) goTo(wanted.seq);
      addEventListener('keydown', onKey, { signal });
      fillWhenPrinted(paper, () => printedRun(outline, figure.whole(), selected), signal);
      // The panes are hidden on paper, which can lose their scroll positions.
      addEventListener('afterprint', () => requestAnimationFrame(show), { signal });
      // A change of width rewraps the rows, which moves the selected one. A change of height alone does not.
      let width = innerWidth;
      const refit = () => {
        if (width === innerWidth) return;
        width = innerWidth;
        figure.draw();
        show();
      };
      addEventListener('resize', refit, { signal });
    },
  };
}

/** The first violation; or the end of a run that stopped early, where the reason is; or else the first resize. */
function firstToShow({ events, violations }: Recording): Event {
  const last = events.at(-1) as Event;
  const violation = events.find(({ seq }) => seq === violations[0]?.seq);
  if (violation || last.outcome !== 'completed') return violation ?? last;
  return events.find(({ type }) => type === 'pool.resized') ?? (events[0] as Event);
}

function whyMissing(linked: string, { events, journal }: Recording): string {
  const total = events.at(-1)?.seq ?? 0;
  return /^\d+$/.test(linked) && Number(linked) >= 1 && Number(linked) <= total
    ? `The link names event ${linked}, which was left out of this page. It is in ${journal}.`
    : `The link names event ${linked}, but this run has no such event: it has ${counted(total, 'event')}.`;
}
