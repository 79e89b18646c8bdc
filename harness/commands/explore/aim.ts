import fc from 'fast-check';
import { changesFleet, type Event } from '../../model/event.ts';
import type { RequestName } from '../../model/request-names.ts';
import { acts, bursts, WAIT, weighted } from './arbitraries.ts';
import { MISHAPS, type MishapName, type RequestKind } from './mishaps.ts';
import type { Act, Schedule, Setting } from './schedule.ts';

/** A request worth aiming at, as a run showed it. */
export interface Sighting {
  request: RequestName;
  kind: RequestKind;
  /** The index of the move that was under way, and how many requests of this name had come since that began. */
  move: number;
  skip: number;
  weight: number;
}

/** How many reads before a write may have led to it. */
const READS_BEHIND = 6;
/** Of many requests of one name in one move, the first few stand for all. */
const MAX_SKIP = 12;

/** Writes that can cost a machine are aimed at most, and those that the fleet knows nothing of, least. */
function weightOf(name: string): number {
  if (/\.(lower|delete)$/.test(name)) return 16;
  if (/\.(raise|mark|create)$/.test(name)) return 6;
  return name.includes('.') ? 1.5 : 0.5;
}

/** Every write, the reads that came just before one that changed the fleet, the first reads, and every watch. */
export function sightingsOf(events: readonly Event[], starts: readonly number[]): Sighting[] {
  const effective = new Set(events.filter((event) => event.role && changesFleet(event)).map(({ cause }) => cause));
  const sightings: Sighting[] = [];
  const known = new Set<string>();
  let reads: Sighting[] = [];
  let counts = new Map<string, number>();
  let step = -1;
  let move = 0;
  for (const { type, seq, request } of events) {
    if (type === 'step' && starts.includes(++step)) {
      move = starts.lastIndexOf(step);
      counts = new Map();
    }
    if (type === 'process.started') known.clear();
    if (!request) continue;
    const name = request.names[0] as RequestName;
    const seen = { request: name, move, skip: counts.get(name) ?? 0 };
    for (const one of request.names) counts.set(one, (counts.get(one) ?? 0) + 1);
    if (request.names.includes('write')) {
      sightings.push({ ...seen, kind: 'write', weight: weightOf(name) });
      if (effective.has(seq)) sightings.push(...reads.splice(0));
    } else if (request.summary.startsWith('WATCH')) {
      // A lagging watch of pools or sets would hide the probes that show an event-driven controller's turns.
      if (/^(machine|node|pod)\./.test(name)) sightings.push({ ...seen, skip: 0, kind: 'watch', weight: 1 });
    } else if (name === 'read') continue;
    else if (known.size < known.add(name).size) sightings.push({ ...seen, kind: 'first', weight: 1 });
    else reads = [...reads.slice(1 - READS_BEHIND), { ...seen, kind: 'read', weight: 1.5 }];
  }
  return sightings.filter(({ skip }) => skip <= MAX_SKIP);
}

/** The races that have caused outages, drawn more often while a request is held. */
const RACES = { launch: 24, resize: 14, sicken: 6, mark: 6, heal: 8, shortage: 1, time: 0, restart: 0 };
const HEAL: Act = { act: 'heal', target: 0, amount: 0 };

/** The schedule with one more mishap, aimed at a request that its run showed. Nothing if it showed none. */
function withMishap(schedule: Schedule, seen: Sighting[], setting: Setting): fc.Arbitrary<Schedule> | undefined {
  const { moves } = schedule;
  const reachable = seen.filter(({ move }) => !('mishap' in (moves[move] ?? {})));
  if (reachable.length === 0) return undefined;
  // A name that is rare is as likely as one that is frequent.
  const share = ({ request, kind }: Sighting) =>
    reachable.filter((one) => one.request === request && one.kind === kind);
  const sighting = weighted(reachable.map((one) => [one, Math.ceil((100 * one.weight) / share(one).length)]));

  return sighting.chain(({ request, kind, move, skip }) => {
    const mishaps = Object.entries(MISHAPS).map(([name, { weights }]): [MishapName, number | undefined] => [
      name as MishapName,
      weights[kind],
    ]);
    const meanwhile = fc.array(acts(setting, RACES), { minLength: 1, maxLength: 2 });
    const place = kind === 'watch' ? fc.nat(moves.length - 1) : fc.constant(move);
    return fc.tuple(weighted(mishaps), meanwhile, place).map(([mishap, meanwhile, index]) => {
      const aim = { mishap, request, skip, meanwhile };
      // The last `settle` heals, so a request that came in it comes only once the faults are cleared.
      return { ...schedule, moves: moves.toSpliced(index, 0, ...(index < moves.length ? [aim] : [HEAL, aim, WAIT])) };
    });
  });
}

/** Where to go from a schedule that passed: mostly one more mishap, and sometimes more acts while its faults last. */
export function variants(schedule: Schedule, seen: Sighting[], setting: Setting): fc.Arbitrary<Schedule> | undefined {
  const aimed = withMishap(schedule, seen, setting);
  const longer = bursts(setting).map((burst) => ({ ...schedule, moves: [...schedule.moves, ...burst] }));
  return aimed && fc.oneof({ arbitrary: aimed, weight: setting.role === 'autoscaler' ? 3 : 1 }, longer);
}
