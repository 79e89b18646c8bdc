import type { Event } from '../../../model/event.ts';
import { lastUpTo } from '../last-up-to.ts';
import type { Outline } from './outline.ts';
import { moment, span } from './words.ts';

/** Events of one type share the room of this many, so that thousands of deletions do not crowd out their cause. */
const CROWD = 20;

/** The horizontal axis of the timeline. A place on it is a fraction of the width, from 0 to 1. */
export interface Axis {
  name: string;
  placeOf(seq: number): number;
  /** Candidates for labels, the most wanted first. */
  ticks: { place: number; text: string }[];
  /** Long waits that are drawn shorter than they were, the longest first. */
  gaps: { from: number; to: number; text: string; wait: number }[];
}

export function createAxis(outline: Outline, scale: string): Axis {
  return scale === 'time' ? toScale(outline.events) : byEvents(outline);
}

/** What lies between two known events is spread evenly between them. */
function interpolate(known: Event[], places: number[]): Axis['placeOf'] {
  return (seq) => {
    const index = Math.max(
      0,
      lastUpTo(known, (event) => event.seq, seq),
    );
    const [from, to, place = 0] = [known[index], known[index + 1], places[index]];
    return from && to ? place + (((places[index + 1] ?? 0) - place) * (seq - from.seq)) / (to.seq - from.seq) : place;
  };
}

/**
 * A run is bursts of events, minutes apart, and to scale each burst is one dot. So every event that matters gets
 * room of its own, and a wait gets room that grows with its logarithm.
 */
function byEvents({ events, weigh }: Outline): Axis {
  const anchors = events.filter((event, index) => weigh(event) > 0 || index === 0 || index === events.length - 1);
  const total = (events.at(-1)?.time ?? 0) - (events[0]?.time ?? 0);
  // A wait of two minutes is long in any run, however many quiet hours follow it.
  const long = Math.min(120_000, Math.max(1000, total / 60));
  const waits = anchors.map(({ time }, index) => time - (anchors[index - 1]?.time ?? time));
  const counts = new Map<string, number>();
  for (const { type } of anchors) counts.set(type, (counts.get(type) ?? 0) + 1);
  const roomOf = (event: Event) => (weigh(event) >= 3 ? 1.6 : 0.7) * Math.min(1, CROWD / (counts.get(event.type) ?? 1));
  let width = 0;
  const offsets = anchors.map((event, index) => {
    const wait = waits[index] ?? 0;
    const room = Math.max(roomOf(event), roomOf(anchors[index - 1] ?? event));
    if (index > 0) width += room + (wait >= long ? 2 + Math.log10(wait / long) : wait / long);
    return width;
  });
  const places = offsets.map((offset) => offset / (width || 1));
  const ticks = anchors.map(({ time }, index) => ({
    place: places[index] ?? 0,
    text: moment(time, time < 1000 ? 2 : time < 60_000 ? 1 : 0).replace(/\.0+s$/, 's'),
    wait: index === 0 ? Number.MAX_VALUE : (waits[index] ?? 0),
  }));
  return {
    name: 'time, not to scale',
    placeOf: interpolate(anchors, places),
    ticks: ticks.filter(({ text }, index) => text !== ticks[index - 1]?.text).sort((a, b) => b.wait - a.wait),
    gaps: waits
      .flatMap((wait, index) =>
        wait >= long ? { from: places[index - 1] ?? 0, to: places[index] ?? 0, text: span(wait), wait } : [],
      )
      .sort((a, b) => b.wait - a.wait),
  };
}

const STEPS = [
  1,
  10,
  100,
  200,
  500,
  ...[1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600].map((s) => s * 1000),
];

function toScale(events: Event[]): Axis {
  const total = events.at(-1)?.time || 1;
  const step = STEPS.find((one) => total / one <= 12) ?? Math.ceil(total / 12 / 86_400_000) * 86_400_000;
  const ticks = Array.from({ length: Math.floor(total / step) + 1 }, (_, index) => ({
    place: (index * step) / total,
    text: moment(index * step, step < 100 ? 3 : step < 1000 ? 1 : 0),
  }));
  const places = events.map(({ time }) => time / total);
  return { name: 'time', placeOf: interpolate(events, places), ticks, gaps: [] };
}
