import type { Event } from '../../../model/event.ts';
import { readAddress, updateAddress } from './address.ts';
import { createAxis } from './axis.ts';
import { type Drawing, drawFigure } from './draw-figure.ts';
import { button, choice, fill, html, svg } from './elements.ts';
import { lanesOf } from './lane.ts';
import type { Outline } from './outline.ts';
import { savePicture } from './save-picture.ts';

/** A little more than a sheet of paper has, in pixels. The browser scales the figure down to the sheet. */
const PRINTED_WIDTH = 840;
const SAVED_WIDTH = 1200;
const LEAST_WIDTH = 240;
const MOST_ZOOM = 64;
const SCALES = { '': 'Waits shortened', time: 'Time to scale' };

export interface Figure {
  element: HTMLElement;
  /** Draws it to the width that it has on the page. */
  draw(): void;
  select(event: Event): void;
  zoom(factor: number): void;
  /** A copy for printing, which shows the whole run whatever the zoom and the width of the window. */
  whole(): SVGSVGElement;
}

/** The figure with its controls. `heading` goes above it in a saved picture. */
export function createFigure(outline: Outline, heading: string[], onSelect: (seq: number) => void): Figure {
  const lanes = lanesOf(outline.events);
  const viewport = html('div', { class: 'figure' });
  const cursor = svg('g', { 'pointer-events': 'none' });
  const scale = choice('Time axis', SCALES, readAddress().axis, (axis) => {
    updateAddress({ axis });
    draw();
  });
  let magnified = 1;
  let drawing: Drawing;
  let selected: Event | undefined;

  const render = (width: number, times = 1) =>
    drawFigure(outline, lanes, createAxis(outline, scale.value), width, times);
  const pinGutter = () => drawing.gutter.setAttribute('transform', `translate(${viewport.scrollLeft})`);

  function draw() {
    drawing = render(Math.max(LEAST_WIDTH, viewport.clientWidth), magnified);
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
    const { gutter } = drawing.frame;
    if (x < scrollLeft + gutter || x > scrollLeft + clientWidth) viewport.scrollLeft = x - (clientWidth + gutter) / 2;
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
    const [nearest] = (lane?.events ?? outline.events).toSorted((a, b) => distance(a) - distance(b));
    if (nearest && x > viewport.scrollLeft + drawing.frame.gutter) onSelect(nearest.seq);
  };
  viewport.onscroll = pinGutter;

  function whole() {
    const { picture } = render(PRINTED_WIDTH);
    picture.setAttribute('viewBox', `0 0 ${PRINTED_WIDTH} ${picture.getAttribute('height')}`);
    return picture;
  }

  const bar = html(
    'div',
    { class: 'bar' },
    html('h2', { class: 'grow' }, 'Timeline'),
    scale,
    button('−', () => zoom(1 / 2), 'Zoom out'),
    button('+', () => zoom(2), 'Zoom in'),
    button('Save as PNG', () => savePicture(render(SAVED_WIDTH).picture, heading, viewport)),
  );
  return { element: html('section', { class: 'card screen' }, bar, viewport), draw, select, zoom, whole };
}
