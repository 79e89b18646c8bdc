import fc from 'fast-check';
import { changesFleet, type Event, type Role } from '../../../model/event.ts';
import type { RequestName } from '../../../model/request-names.ts';
import { bursts, operations, WAIT, weighted } from './arbitraries.ts';
import { OPERATIONS } from './operations.ts';
import { REQUEST_FAULTS, type RequestFaultName, type RequestKind } from './request-faults.ts';
import type { Operation, Schedule } from './schedule.ts';
import type { Setting } from './setting.ts';

/** A request that a run sent, and that could trigger a fault in a variant of that run. */
export interface Trigger {
  request: RequestName;
  kind: RequestKind;
  /**
   * The index of the schedule's entry that was under way. `skip` counts the earlier requests of this name during it.
   */
  entry: number;
  skip: number;
  weight: number;
}

/** How many of the reads just before a write are taken to have possibly led to it. */
const READS_BEHIND = 6;
/** Only the first few writes of one name during one entry become triggers. Later ones would add little. */
const MAX_SKIP = 12;
/** A run's triggers are kept for as long as it may be varied, so their number has a limit. */
const MAX_TRIGGERS = 150;

/** Writes that can remove a machine get the highest weight, and writes that do not concern the fleet the lowest. */
function weightOf(name: string): number {
  if (/\.(lower|delete)$/.test(name)) return 16;
  if (/\.(raise|mark|create|record)$/.test(name)) return 6;
  return name.includes('.') ? 1.5 : 0.5;
}

/**
 * Lists the possible triggers in a run: every write, the reads just before a write that changed the fleet, the first
 * read of each name, and the watches of machines, Nodes and pods.
 */
export function triggersOf(events: readonly Event[], starts: readonly number[], tested: Role): Trigger[] {
  const effective = new Set(events.filter((event) => event.role && changesFleet(event)).map(({ cause }) => cause));
  const triggers: Trigger[] = [];
  const known = new Set<string>();
  let reads: Trigger[] = [];
  let counts = new Map<string, number>();
  let step = -1;
  let entry = 0;
  for (const { type, seq, role, request } of events) {
    // The last piece of work is offered only after the contract, so no step can reach the requests that it leads to.
    if (type === 'liveness.offered') break;
    if (type === 'step' && starts.includes(++step)) {
      entry = starts.lastIndexOf(step);
      counts = new Map();
    }
    if (type === 'process.started') known.clear();
    if (!request || role !== tested || request.names[0]?.startsWith('lease.')) continue;
    const name = request.names[0] as RequestName;
    const seen = { request: name, entry, skip: counts.get(name) ?? 0 };
    for (const one of request.names) counts.set(one, (counts.get(one) ?? 0) + 1);
    if (request.names.includes('write')) {
      triggers.push({ ...seen, kind: 'write', weight: weightOf(name) });
      if (effective.has(seq)) triggers.push(...reads.splice(0));
    } else if (request.summary.startsWith('WATCH')) {
      // A lagging watch of pools or sets would hide the probes that show an event-driven controller's turns.
      if (/^(machine|claim|node|pod)\./.test(name)) triggers.push({ ...seen, skip: 0, kind: 'watch', weight: 1 });
    } else if (name === 'read') continue;
    else if (known.size < known.add(name).size) triggers.push({ ...seen, kind: 'first', weight: 1 });
    else reads = [...reads.slice(1 - READS_BEHIND), { ...seen, kind: 'read', weight: 1.5 }];
  }
  return triggers.filter(({ kind, skip }) => kind === 'read' || skip <= MAX_SKIP).slice(0, MAX_TRIGGERS);
}

/** The weights of operations while a request is held. They favour the races that have caused outages. */
const RACES = { launch: 24, resize: 14, sicken: 6, mark: 6, heal: 8, shortage: 1, interrupt: 4 };
const SLOW = Object.fromEntries(
  Object.entries(OPERATIONS).flatMap(([name, { takesTime }]) => (takesTime ? [[name, 0]] : [])),
);
const HEAL: Operation = { name: 'heal', target: 0, amount: 0 };

/**
 * Generates the schedule with one more request fault, at a trigger from its run. Returns nothing if there is no
 * trigger.
 */
function withRequestFault(schedule: Schedule, seen: Trigger[], setting: Setting): fc.Arbitrary<Schedule> | undefined {
  const { entries } = schedule;
  const reachable = seen.filter(({ entry }) => !('fault' in (entries[entry] ?? {})));
  if (reachable.length === 0) return undefined;
  // Triggers of one name and kind share their weight, so that a rare request is targeted as often as a frequent one.
  const share = ({ request, kind }: Trigger) => reachable.filter((one) => one.request === request && one.kind === kind);
  const trigger = weighted(reachable.map((one) => [one, Math.ceil((100 * one.weight) / share(one).length)]));

  return trigger.chain(({ request, kind, entry, skip }) => {
    const faults = Object.entries(REQUEST_FAULTS).map(
      ([name, { weights, next }]): [RequestFaultName, number | undefined] => [
        name as RequestFaultName,
        next === 'freeze' && (setting.replicas ?? 1) < 2 ? 0 : weights[kind],
      ],
    );
    const meanwhile = fc.array(operations(setting, { ...RACES, ...SLOW }), { minLength: 1, maxLength: 2 });
    const place = kind === 'watch' ? fc.nat(entries.length - 1) : fc.constant(entry);
    return fc.tuple(weighted(faults), meanwhile, place).map(([fault, meanwhile, index]) => {
      const injection = { fault, request, skip, meanwhile };
      // The final `settle` clears all faults. To reach a request that was sent during it, the variant clears them
      // first.
      return {
        ...schedule,
        entries: entries.toSpliced(index, 0, ...(index < entries.length ? [injection] : [HEAL, injection, WAIT])),
      };
    });
  });
}

/**
 * Generates variants of a schedule that passed. Each adds either a request fault, or more operations at the end, while
 * the schedule's faults are still open.
 */
export function variants(schedule: Schedule, seen: Trigger[], setting: Setting): fc.Arbitrary<Schedule> {
  const faulted = withRequestFault(schedule, seen, setting);
  const longer = bursts(setting).map((burst) => ({ ...schedule, entries: [...schedule.entries, ...burst] }));
  return faulted
    ? fc.oneof({ arbitrary: faulted, weight: setting.role === 'machine-controller' ? 1 : 3 }, longer)
    : longer;
}
