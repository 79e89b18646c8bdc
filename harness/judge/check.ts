import type { Expectation, Selection } from '../contract/expectation.ts';
import { compile, dependsOnTime, holds } from '../contract/expression.ts';
import { listOf } from '../contract/terms.ts';
import type { Event, EventType } from '../model/event.ts';
import type { Bindings } from '../model/vocabulary.ts';
import { occasionOf } from './occasion.ts';
import { witness } from './witness.ts';

/** Checks one expectation while a journal is read in order. Each hook returns what was wrong, if anything. */
export interface Check {
  /** The expectation, as a reader would quote it. */
  rule: string;
  /** How often it has been put to the test so far. */
  tested(): number;
  /** The types of event for which `onEvent` is called, with the fleet as it was before them. */
  types: readonly EventType[];
  /** A request about several machines comes once for each of them, with the same `seq`. */
  onEvent?(bindings: Bindings, event: Pick<Event, 'type' | 'seq'>): string | undefined;
  /** Whether `onEvent` judges an event by itself, and so may be shown only some of them. */
  judgesEachEvent?: boolean;
  /** Called after each change of the fleet. */
  onState?(bindings: Bindings): string | undefined;
  /** Whether `onState` reads `now`, and so must also be called while time passes and nothing changes. */
  timed?: boolean;
  /** Called once, when the contract has ended. */
  atEnd?(bindings: Bindings): string | undefined;
}

export function checkOf(expectation: Expectation): Check {
  const { always, never, eventually, count, order } = expectation;
  const types = listOf(expectation.on);
  const hook = types.length > 0 ? 'onEvent' : 'onState';
  const at = types.length > 0 ? ` on ${types.join(', ')}` : '';
  const timed = types.length === 0 && dependsOnTime(always ?? never ?? eventually ?? 'true');
  let times = 0;
  const common = { types, tested: () => times, judgesEachEvent: !!(always || never) };
  function demand(source: string, wanted: boolean) {
    const isOccasion = occasionOf(source, wanted);
    return (bindings: Bindings) => {
      const kept = holds(source, bindings) === wanted;
      if (!kept || isOccasion(bindings)) times++;
      return kept ? undefined : witness(source, bindings);
    };
  }

  if (always) return { rule: `always${at}: ${oneLine(always)}`, ...common, timed, [hook]: demand(always, true) };
  if (never) return { rule: `never${at}: ${oneLine(never)}`, ...common, timed, [hook]: demand(never, false) };
  if (count) return countCheck(count);
  if (order) return orderCheck(order);
  if (eventually) {
    let seen = false;
    const look = (bindings: Bindings) => {
      if (seen) return;
      seen = holds(eventually, bindings);
      times++;
    };
    return {
      rule: `eventually${at}: ${oneLine(eventually)}`,
      ...common,
      timed,
      [hook]: look,
      atEnd: () => (seen ? undefined : 'it never held'),
    };
  }
  const source = expectation.finally as string;
  return { rule: `finally: ${oneLine(source)}`, ...common, atEnd: demand(source, true) };
}

function countCheck(count: NonNullable<Expectation['count']>): Check {
  const { per, atLeast = 0, atMost = Number.POSITIVE_INFINITY } = count;
  const lastCounted = new Map<string, number>();
  const totals = new Map<string, number>();
  let times = 0;
  const tell = (key: string) => `there were ${totals.get(key) ?? 0}${key && ` for ${key}`}`;
  const bounds = [atLeast > 0 && `at least ${atLeast}`, count.atMost !== undefined && `at most ${atMost}`].filter(
    Boolean,
  );
  return {
    rule: `count: ${bounds.join(' and ')} ${describe(count)}${per ? ` per ${per}` : ''}`,
    types: listOf(count.on),
    tested: () => times,
    onEvent(bindings, { type, seq }) {
      times++;
      if (!matches(count, bindings, type)) return undefined;
      const key = per ? keyOf(compile(per)(bindings)) : '';
      if (lastCounted.get(key) === seq) return undefined;
      lastCounted.set(key, seq);
      const total = (totals.get(key) ?? 0) + 1;
      totals.set(key, total);
      return total > atMost ? tell(key) : undefined;
    },
    atEnd() {
      // Where the count says that events must happen, or that none may, a run without any has tested it too.
      if (atLeast > 0 || (atMost === 0 && !count.where)) times ||= 1;
      const short = (totals.size > 0 ? [...totals.keys()] : ['']).find((key) => (totals.get(key) ?? 0) < atLeast);
      return short === undefined ? undefined : tell(short);
    },
  };
}

function orderCheck(order: Selection[]): Check {
  let reached = 0;
  let reachedAt: number | undefined;
  let times = 0;
  return {
    rule: `order: ${order.map(describe).join(', then ')}`,
    types: order.flatMap(({ on }) => listOf(on)),
    tested: () => times,
    onEvent(bindings, { type, seq }) {
      if (seq === reachedAt) return undefined;
      const index = order.findIndex((selection, place) => place >= reached && matches(selection, bindings, type));
      if (index >= 0) times++;
      if (index > reached) return `number ${index + 1} came before number ${reached + 1}`;
      if (index === reached) [reached, reachedAt] = [reached + 1, seq];
      return undefined;
    },
    atEnd: () => (reached < order.length ? `number ${reached + 1} never happened` : undefined),
  };
}

function matches({ on, where }: Selection, bindings: Bindings, type: EventType): boolean {
  return listOf(on).includes(type) && (!where || holds(where, bindings));
}

const describe = ({ on, where }: Selection) => `${listOf(on).join(' or ')}${where ? ` where ${oneLine(where)}` : ''}`;
const keyOf = (value: unknown) => `${(value as { name?: string })?.name ?? value}`;
const oneLine = (source: string) => source.replace(/\s*\n\s*/g, ' ');
