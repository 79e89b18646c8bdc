import type { Recording, Sample } from '../page-data.ts';
import { svg } from './elements.ts';
import { type Band, type Frame, fit, widthOf } from './layout.ts';

const MARGIN = 14;
/** The room that the two keys take when they stand beside the pool's name. */
const KEYS_WIDTH = 124;

/** A pool's desired size against its live machines. The scale starts at 0, unless that would hide the change. */
export function chart(pool: Recording['pools'][number], frame: Frame, top: number, height: number): Band {
  const { name, samples, unsized } = pool;
  const most = samples.reduce((high, [, desired, live]) => Math.max(high, desired, live), 1);
  const least = samples.reduce((low, [, desired, live]) => Math.min(low, desired, live), most);
  const base = most > 12 && least > most * 0.6 ? Math.max(0, least - Math.max(1, most - least)) : 0;
  const bottom = top + frame.nameLine + height - MARGIN;
  const yOf = (value: number) => bottom - ((value - base) / (most - base)) * (height - 2 * MARGIN);
  const step = niceStep((most - base) / (height > 120 ? 6 : 3));
  const levels: number[] = [];
  for (let level = Math.ceil(base / step) * step; level <= most; level += step) levels.push(level);

  const path = (column: 1 | 2) => {
    const moves = samples.map((sample: Sample, index) => {
      const [x, y] = [frame.xOf(sample[0]).toFixed(1), yOf(sample[column]).toFixed(1)];
      return index === 0 ? `M${x} ${y}` : `H${x}V${y}`;
    });
    return `${moves.join('')}H${frame.right}`;
  };
  const key = (kind: string, x: number, y: number) => [
    svg('path', { class: kind, d: `M${x} ${y - 4}h16` }),
    svg('text', { x: x + 22, y }, kind),
  ];
  const title = fit(name, frame.visible - KEYS_WIDTH - 40, 12);
  const keysAt = widthOf(title, 12) + 28;
  const keys = (unsized ? ['live'] : ['desired', 'live']).flatMap((kind, index) =>
    frame.nameLine ? key(kind, keysAt + 78 * index, top + 19) : key(kind, 14, top + 38 + 17 * index),
  );
  return {
    height: frame.nameLine + height,
    shapes: [
      ...levels.map((level) => svg('path', { class: 'rule', d: `M${frame.gutter} ${yOf(level)}H${frame.right}` })),
      svg('path', { class: 'live', d: path(2) }),
      ...(unsized ? [] : [svg('path', { class: 'desired', d: path(1) })]),
    ],
    names: [
      svg('text', { class: 'name', x: 14, y: top + 19 }, title, svg('title', {}, name)),
      ...keys,
      ...levels.map((level) =>
        svg('text', { x: frame.gutter - 6, y: yOf(level) + 4, 'text-anchor': 'end' }, `${level}`),
      ),
    ],
  };
}

function niceStep(rough: number): number {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(rough)));
  return power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
}
