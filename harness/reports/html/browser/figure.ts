import type { Event } from '../../../model/event.ts';
import type { Recording } from '../page-data.ts';
import { createAxis, type Scale } from './axis.ts';
import { type Drawing, drawFigure } from './draw-figure.ts';
import { button, choice, fill, html, svg } from './elements.ts';
import { lanesOf } from './lane.ts';
import { GUTTER } from './layout.ts';
import { savePicture } from './save-picture.ts';

const LEAST_WIDTH = 720;
const MOST_ZOOM = 64;

export interface Figure {
  element: HTMLElement;
  /** Draws it to the width that it has on the page. */
  draw(): void;
  select(event: Event): void;
  zoom(factor: number): void;
}

/** The figure with its controls. `heading` goes above it in a saved picture. */
export function createFigure(recording: Recording, heading: string[], onSelect: (seq: number) => void): Figure {
  const lanes = lanesOf(recording.events);
  const viewport = html('div', { class: 'figure' });
  const cursor = svg('g', { 'pointer-events': 'none' });
  let scale: Scale = 'events';
  let magnified = 1;
  let drawing: Drawing;
  let selected: Event | undefined;

  const render = (width: number) => drawFigure(recording, lanes, createAxis(recording.events, scale), width);
  const pinGutter = () => drawing.gutter.setAttribute('transform', `translate(${viewport.scrollLeft})`);

  function draw() {
    drawing = render(Math.max(LEAST_WIDTH, viewport.clientWidth) * magnified);
    drawing.picture.querySelector('g')?.before(cursor);
    fill(viewport, drawing.picture);
    if (selected) select(selected);
    pinGutter();
  }

  function select(event: Event) {
    selected = event;
    const x = drawing.frame.xOf(event.seq);
    const cy = drawing.middles[lanes.findIndex(({ events }) => events.includes(event))];
    fill(
      cursor,
      svg('line', { class: 'cursor', x1: x, x2: x, y1: drawing.top, y2: drawing.bottom }),
      svg('circle', { class: 'cursor', cx: x, cy, r: 9.5 }),
    );
    const { scrollLeft, clientWidth } = viewport;
    if (x < scrollLeft + GUTTER || x > scrollLeft + clientWidth) viewport.scrollLeft = x - (clientWidth + GUTTER) / 2;
  }

  function zoom(factor: number) {
    magnified = Math.min(MOST_ZOOM, Math.max(1, magnified * factor));
    draw();
  }

  // A mark is small, so a click anywhere picks the nearest event of the nearest lane.
  viewport.onclick = ({ target, clientX, clientY }) => {
    const named = (target as Element).closest('[data-seq]')?.getAttribute('data-seq');
    if (named) return onSelect(Number(named));
    const box = drawing.picture.getBoundingClientRect();
    const [x, y] = [clientX - box.left, clientY - box.top];
    const lane = lanes.find((_, index) => Math.abs((drawing.middles[index] ?? 0) - y) < 30);
    const distance = ({ seq }: Event) => Math.abs(drawing.frame.xOf(seq) - x);
    const [nearest] = (lane?.events ?? recording.events).toSorted((a, b) => distance(a) - distance(b));
    if (nearest && x > viewport.scrollLeft + GUTTER) onSelect(nearest.seq);
  };
  viewport.onscroll = pinGutter;

  const scales = { events: 'Waits shortened', time: 'Time to scale' };
  const bar = html(
    'div',
    { class: 'bar' },
    html('h2', { class: 'grow' }, 'Timeline'),
    choice('Time axis', scales, (value) => {
      scale = value;
      draw();
    }),
    button('−', () => zoom(1 / 2), 'Zoom out'),
    button('+', () => zoom(2), 'Zoom in'),
    button('Save as PNG', () => savePicture(render(1200).picture, heading, viewport)),
  );
  return { element: html('section', { class: 'card' }, bar, viewport), draw, select, zoom };
}
