import { clip } from './words.ts';

/** The measures that the parts of the figure share, in pixels. */
export interface Frame {
  /** The width of the column at the left that stays in view when the rest is scrolled. */
  gutter: number;
  /** The height of the line above each band that holds its name, or 0 when the names fit in the gutter. */
  nameLine: number;
  /** How much of the figure is in view at once. */
  visible: number;
  left: number;
  right: number;
  xOf(seq: number): number;
}

/** One horizontal band of the figure. Its `names` stay in view when the rest is scrolled. */
export interface Band {
  height: number;
  shapes: SVGElement[];
  names: SVGElement[];
}

const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
const { fontFamily } = getComputedStyle(document.body);

/** The width of a label. It is measured in bold, so that it errs on the wide side. */
export function widthOf(text: string, size = 11.5): number {
  ruler.font = `600 ${size}px ${fontFamily}`;
  return ruler.measureText(text).width;
}

/** Shortens text until it is at most this wide. */
export function fit(text: string, width: number, size?: number): string {
  let length = Math.min(text.length, 200);
  while (length > 4 && widthOf(clip(text, length), size) > width) length--;
  return clip(text, length);
}

/** Keeps the labels on one line apart. The returned function reserves a stretch, or gives false if it is taken. */
export function createLine(margin = 7): (from: number, to: number) => boolean {
  const taken: [number, number][] = [];
  return (from, to) => taken.every(([a, b]) => to + margin < a || from - margin > b) && taken.push([from, to]) > 0;
}

/** Where text of this width starts if it is centred on `x`, as far as the frame lets it be. */
export const centred = (x: number, width: number, { gutter, right }: Frame): number =>
  Math.max(gutter + 6, Math.min(x - width / 2, right + 8 - width));

/** The widest that a label can be and still lie wholly in view. */
export const labelRoom = ({ visible, gutter }: Frame): number => visible - gutter - 24;
