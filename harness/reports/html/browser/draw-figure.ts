import type { Recording } from '../page-data.ts';
import type { Axis } from './axis.ts';
import { chart } from './chart.ts';
import { svg } from './elements.ts';
import { drawLane, LANE_HEIGHT, type Lane } from './lane.ts';
import { type Band, centred, createLine, type Frame, fit, labelRoom, widthOf } from './layout.ts';
import type { Outline } from './outline.ts';

const FAULT_ROW = 20;
const AXIS_HEIGHT = 42;
const WIDE_GUTTER = 132;
/** A figure narrower than this cannot spare a column for the names. */
const NARROW = 640;

export interface Drawing {
  picture: SVGSVGElement;
  /** The names at the left. */
  gutter: SVGGElement;
  frame: Frame;
  /** The height at which each lane's marks lie. */
  middles: number[];
  /** Where the charts and lanes begin and end. */
  top: number;
  bottom: number;
}

/** Faults, charts and lanes, over one time axis. `visible` is the width of the page, and `zoom` multiplies it. */
export function drawFigure(outline: Outline, lanes: Lane[], axis: Axis, visible: number, zoom = 1): Drawing {
  const { pools, faults, violations } = outline;
  const width = visible * zoom;
  const margins = marginsOf(outline, lanes, visible);
  const [left, right] = [margins.gutter + 16, width - 20];
  const at = (place: number) => left + place * (right - left);
  const frame: Frame = { ...margins, visible, left, right, xOf: (seq) => at(axis.placeOf(seq)) };
  const violation = violations[0]?.seq;
  const bands: Band[] = [];
  let height = violation ? 28 : 6;
  const add = (band: Band) => {
    bands.push(band);
    height += band.height;
  };

  add(faultBars(outline, frame, height));
  const top = height;
  for (const pool of pools) add(chart(pool, frame, height, pools.length > 1 ? 96 : 150));
  const middles = lanes.map((lane) => {
    add(drawLane(lane, outline, frame, height));
    return height - LANE_HEIGHT / 2;
  });
  const bottom = height;
  add(timeAxis(axis, frame, at, height));

  const shades = faults.map(({ from, to }) => {
    const x = frame.xOf(from);
    return svg('rect', { class: 'fault', x, y: top, width: Math.max(2, frame.xOf(to) - x), height: bottom - top });
  });
  const paper = svg('rect', { class: 'paper', width: frame.gutter, height });
  const gutter = svg('g', {}, paper, ...bands.flatMap(({ names }) => names));
  const picture = svg(
    'svg',
    { width, height, role: 'img', 'aria-label': 'Pool sizes and events over time. The list of events has the same.' },
    ...shades,
    ...(violation ? flag(violation, frame, bottom) : []),
  );
  for (const { shapes } of bands) picture.append(svg('g', {}, ...shapes));
  picture.append(gutter);
  return { picture, gutter, frame, middles, top, bottom };
}

/** Names stand in a column at the left if all of them fit there, and otherwise each on a line above its band. */
function marginsOf({ pools }: Recording, lanes: Lane[], visible: number): Pick<Frame, 'gutter' | 'nameLine'> {
  const sizes = pools.flatMap(({ samples }) => samples.map(([, desired, live]) => Math.max(desired, live)));
  const numbers = widthOf(`${sizes.reduce((most, size) => Math.max(most, size), 0)}`) + 14;
  const fits =
    visible >= NARROW &&
    pools.every(({ name }) => 14 + widthOf(name, 12) + numbers <= WIDE_GUTTER) &&
    lanes.every(({ name }) => 14 + widthOf(name, 12) <= WIDE_GUTTER);
  return fits ? { gutter: WIDE_GUTTER, nameLine: 0 } : { gutter: numbers, nameLine: 18 };
}

function faultBars({ faults }: Recording, frame: Frame, top: number): Band {
  const rows = faults.map(() => createLine());
  let used = 0;
  const shapes = faults.flatMap(({ name, kind, from, to }) => {
    const text = fit(name === kind ? kind : `${kind}: ${name}`, Math.min(400, labelRoom(frame)));
    const [x, width] = [frame.xOf(from), Math.max(2, frame.xOf(to) - frame.xOf(from))];
    const start = Math.min(x, frame.right + 8 - widthOf(text));
    const row = rows.findIndex((take) => take(start, Math.max(x + width, start + widthOf(text))));
    const y = top + (row + 1) * FAULT_ROW;
    used = Math.max(used, row + 1);
    return [
      svg('rect', { class: 'fault-bar', x, y: y - 3, width, height: 3, 'data-seq': from }),
      svg('text', { class: 'label scenario', x: start, y: y - 7, 'data-seq': from }, text),
    ];
  });
  const names = used > 0 && !frame.nameLine ? [svg('text', { class: 'name', x: 14, y: top + 14 }, 'faults')] : [];
  return { height: used * FAULT_ROW, shapes, names };
}

function flag(seq: number, frame: Frame, bottom: number): SVGElement[] {
  const [x, text] = [frame.xOf(seq), `first violation, event ${seq}`];
  const width = widthOf(text) + 16;
  const start = centred(x, width, frame);
  return [
    svg('path', { class: 'breach', d: `M${x} 24V${bottom}` }),
    svg('rect', { class: 'flag', x: start, y: 8, width, height: 19, rx: 5, 'data-seq': seq }),
    svg('text', { class: 'flag-text', x: start + width / 2, y: 21.5, 'text-anchor': 'middle', 'data-seq': seq }, text),
  ];
}

function timeAxis({ name, ticks, gaps }: Axis, frame: Frame, at: (place: number) => number, top: number): Band {
  const y = top + 16;
  const take = createLine(22);
  const label = (text: string, x: number, baseline: number, kind?: string) =>
    svg('text', { class: kind, x, y: baseline, 'text-anchor': 'middle' }, text);
  const marks = ticks.slice(0, 1000).flatMap(({ place, text }) => {
    const [x, width] = [at(place), widthOf(text)];
    const start = centred(x, width, frame);
    if (!take(start, start + width)) return [];
    return [svg('path', { class: 'tick', d: `M${x} ${y}v5` }), label(text, start + width / 2, y + 17)];
  });
  const takeAbove = createLine();
  const breaks = gaps.slice(0, 1000).flatMap(({ from, to, text }) => {
    const [start, end] = [at(from), at(to)];
    const width = widthOf(text);
    const x = centred((start + end) / 2, width, frame);
    return [
      svg('rect', { class: 'paper', x: start + 3, y: y - 2, width: Math.max(0, end - start - 6), height: 4 }),
      svg('path', { class: 'gap', d: `M${start + 4} ${y}H${Math.max(start + 4, end - 3)}` }),
      ...(takeAbove(x, x + width) ? [label(text, x + width / 2, y - 5, 'gap-text')] : []),
    ];
  });
  return {
    height: AXIS_HEIGHT + frame.nameLine,
    shapes: [svg('path', { class: 'tick', d: `M${frame.left} ${y}H${frame.right}` }), ...breaks, ...marks],
    names: [svg('text', { x: 14, y: y + 17 + frame.nameLine }, name)],
  };
}
