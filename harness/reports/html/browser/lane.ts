import type { Event } from '../../../model/event.ts';
import { processOf } from '../../../model/process-name.ts';
import { counted } from '../counted.ts';
import { svg } from './elements.ts';
import { type Band, centred, createLine, type Frame, fit, labelRoom, widthOf } from './layout.ts';
import type { Outline } from './outline.ts';
import { caption, moment, sentence } from './words.ts';

export const LANE_HEIGHT = 60;
/** Marks nearer than this would hide each other, so only the weightiest of them is drawn. */
const MARK_PIXELS = 3;
const MOST_CAPTIONS = 400;
const BURST_PIXELS = 70;

const BURSTS: Partial<Record<string, (count: string) => string>> = {
  'machine.created': (count) => `created ${count}machines`,
  'machine.marked': (count) => `marked ${count}machines`,
  'machine.deleting': (count) => `deleting ${count}machines`,
  'pod.evicted': (count) => `evicted ${count}pods`,
  'pod.deleted': (count) => `deleted ${count}pods`,
  'pod.killed': (count) => `killed ${count}pods`,
};

export interface Lane {
  name: string;
  actor: Event['actor'];
  events: Event[];
}

/** Several processes in one run get a lane each. */
export function lanesOf(events: Event[]): Lane[] {
  const names = [...new Set(events.flatMap((event) => processOf(event) ?? []))].sort();
  const lane = (actor: Event['actor'], name?: string): Lane => ({
    name: name ?? actor,
    actor,
    events: events.filter((event) => event.actor === actor && (!name || processOf(event) === name)),
  });
  const controllers = names.length > 1 ? names.map((name) => lane('controller', name)) : [lane('controller')];
  return [lane('scenario'), ...controllers, lane('platform')];
}

export function drawLane({ name, actor, events }: Lane, outline: Outline, frame: Frame, top: number): Band {
  const y = top + frame.nameLine + LANE_HEIGHT / 2;
  const violation = outline.violations[0]?.seq;
  const weigh = (event: Event) => (event.seq === violation ? 9 : outline.weigh(event));
  const toneOf = (event: Event) => (event.seq === violation ? 'violation' : actor);
  const slots = new Map<number, Event>();
  for (const event of events) {
    const slot = Math.round(frame.xOf(event.seq) / MARK_PIXELS);
    const rival = slots.get(slot);
    if (!rival || weigh(event) > weigh(rival)) slots.set(slot, event);
  }
  const drawn = [...slots.values()].sort((a, b) => weigh(b) - weigh(a));
  const busy = drawn.filter((event) => weigh(event) > 0).length > (frame.right - frame.left) / 9;

  // Dots that would overlap are drawn as bars.
  const isCrowded = ({ seq }: Event) =>
    [-3, -2, -1, 1, 2, 3].some((away) => {
      const other = slots.get(Math.round(frame.xOf(seq) / MARK_PIXELS) + away);
      if (!other || weigh(other) === 0) return false;
      return Math.abs(frame.xOf(other.seq) - frame.xOf(seq)) < (weigh(other) >= 3 ? 7 : 4.5);
    });

  const marks = drawn.toReversed().map((event) => {
    const [x, weight] = [frame.xOf(event.seq), weigh(event)];
    const tip = svg('title', {}, `${moment(event.time)} ${sentence(event)}`);
    const common = { class: `mark ${toneOf(event)}${weight === 0 ? ' minor' : ''}`, 'data-seq': event.seq };
    if (weight === 0) return svg('rect', { ...common, x: x - 0.6, y: y - 4, width: 1.2, height: 8 }, tip);
    if (weight < 6 && isCrowded(event))
      return svg('rect', { ...common, class: `dense ${actor}`, x: x - 1, y: y - 5, width: 2, height: 10 }, tip);
    return svg('circle', { ...common, cx: x, cy: y, r: weight === 9 ? 7 : weight >= 3 ? 5.5 : 3.5 }, tip);
  });

  const lines = [y - 14, y + 22].map((baseline) => ({ baseline, take: createLine(busy ? 40 : 7) }));
  const worthy = burstsOf(
    events.filter((event) => weigh(event) >= 3),
    frame,
    violation,
  );
  const byWeight = worthy.sort(([a], [b]) => weigh(b) - weigh(a)).slice(0, MOST_CAPTIONS);
  const captions = byWeight.flatMap((burst) => {
    const [first] = burst;
    const count = outline.allChanges ? `${counted(burst.length)} ` : '';
    const text = fit(burst.length > 1 ? `${BURSTS[first.type]?.(count)}` : caption(first), labelRoom(frame));
    const width = widthOf(text);
    const x = centred((frame.xOf(first.seq) + frame.xOf((burst.at(-1) ?? first).seq)) / 2, width, frame);
    const line = lines.find(({ take }) => take(x, x + width));
    if (!line) return [];
    const attributes = { class: `label ${toneOf(first)}`, x: x + width / 2, 'text-anchor': 'middle' };
    const pill = { class: 'pill', x: x - 5, y: line.baseline - 12, width: width + 10, height: 16, rx: 4 };
    return [
      ...(first.seq === violation ? [svg('rect', pill)] : []),
      svg('text', { ...attributes, y: line.baseline, 'data-seq': first.seq }, text),
    ];
  });
  return {
    height: frame.nameLine + LANE_HEIGHT,
    shapes: [svg('path', { class: 'rule', d: `M${frame.gutter} ${y}H${frame.right}` }), ...marks, ...captions],
    names: [
      svg('text', { class: 'name', x: 14, y: frame.nameLine ? top + 15 : y + 4 }, fit(name, frame.visible - 28, 12)),
    ],
  };
}

/** Neighbours of one type share a caption. */
function burstsOf(events: Event[], { xOf }: Frame, violation?: number): [Event, ...Event[]][] {
  const bursts: [Event, ...Event[]][] = [];
  const open = new Map<string, Event[]>();
  for (const event of events) {
    const joins = event.type in BURSTS && event.seq !== violation;
    const burst = joins ? open.get(event.type) : undefined;
    if (burst && xOf(event.seq) - xOf(burst.at(-1)?.seq ?? 0) < BURST_PIXELS) burst.push(event);
    else {
      const fresh: [Event] = [event];
      bursts.push(fresh);
      if (joins) open.set(event.type, fresh);
      else open.delete(event.type);
    }
  }
  return bursts;
}
