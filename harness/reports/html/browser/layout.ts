/** The measures that the parts of the figure share, in pixels. */
export interface Frame {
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

export const GUTTER = 132;

const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
ruler.font = `600 11.5px ${getComputedStyle(document.body).fontFamily}`;

export const widthOf = (text: string): number => ruler.measureText(text).width;

/** Keeps the labels on one line apart. The returned function reserves a stretch, or gives false if it is taken. */
export function createLine(margin = 7): (from: number, to: number) => boolean {
  const taken: [number, number][] = [];
  return (from, to) => taken.every(([a, b]) => to + margin < a || from - margin > b) && taken.push([from, to]) > 0;
}

/** Where text of this width starts if it is centred on `x`, as far as the frame lets it be. */
export const centred = (x: number, width: number, { left, right }: Frame): number =>
  Math.max(left - 14, Math.min(x - width / 2, right + 16 - width));
