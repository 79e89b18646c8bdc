import type { Event, Happening } from '../../../model/event.ts';
import { Fleet } from '../../../model/fleet.ts';
import {
  type Caller,
  type Entry,
  type Fact,
  hasUnknownEffect,
  isAboutMachine,
  type MachineFact,
  succeeded,
} from './entry.ts';
import type { Log } from './read-log.ts';
import { startingFleet } from './starting-fleet.ts';

/** A log as the events of a journal. */
export interface Replay {
  events: Event[];
  /** The entry that each event comes from. */
  origins: Map<Event, Entry>;
}

export interface ReplayOptions {
  isAutoscaler(caller: Caller): boolean;
  /** Whether to fill the gaps with what is likely. Without it, every gap counts in the autoscaler's favour. */
  assume: boolean;
  placeOf(entry: Entry): string;
}

export const NO_MAXIMUM = 1_000_000;
/** AWS takes an instance within seconds of a lowering. One that goes much later was protected, or the group suspended. */
const VICTIM_WITHIN_MS = 15 * 60_000;
const PLATFORM = { actor: 'platform' } as const;
/** A journal's word for whoever is neither the controller nor the platform. Here that is an operator or a tool. */
const OTHERS = { actor: 'scenario' } as const;
type Author = Pick<Event, 'actor' | 'role' | 'cause'>;

/**
 * Turns a log into events. A lowering or a removal gets `after.shown` when the records hold all that is needed to
 * judge it, and the invariants are applied to no others.
 */
export function replay(log: Log, { isAutoscaler, assume, placeOf }: ReplayOptions): Replay {
  const [events, origins, fleet] = [[] as Event[], new Map<Event, Entry>(), new Fleet()];
  const onAws = log.platform === 'aws';
  const pools = startingFleet(log);
  const sizes = new Map<string, number>();
  const lastLowering = new Map<string, Event>();
  const markedEarlier = machinesMarkedEarlier(log);
  const seesMarks = showsEveryMark(log);
  const seesPlatform = new Set(
    log.entries.flatMap(({ caller, facts }) => (caller ? [] : facts.map(({ pool }) => pool))),
  );
  let entry: Entry | undefined;
  let process: string | undefined;

  function emit(happening: Happening, author: Author = PLATFORM): Event {
    const event = {
      seq: events.length + 1,
      time: Math.max(0, (entry?.time ?? 0) - log.start),
      ...author,
      ...happening,
    };
    events.push(event);
    fleet.apply(event);
    if (entry) origins.set(event, entry);
    return event;
  }

  function create(pool: string, machine: string, phase: string) {
    emit({ type: 'machine.created', pool, machine, after: { phase } });
    if (markedEarlier.has(machine)) emit({ type: 'machine.marked', pool, machine }, OTHERS);
  }

  /** Records a size that is known to hold, without knowing who set it. */
  function learnSize(pool: string, desired: number) {
    const known = fleet.pools.get(pool);
    if (!known?.max) emit({ type: 'pool.created', pool, after: { desired, max: NO_MAXIMUM } });
    else if (Number(known.desired) !== desired) {
      emit({ type: 'pool.resized', pool, before: { desired: Number(known.desired) }, after: { desired } }, OTHERS);
      lastLowering.delete(pool);
    }
    sizes.set(pool, desired);
  }

  function resize(pool: string, to: number, author: Author) {
    const from = sizes.get(pool);
    if (from === undefined || from === to) return learnSize(pool, to);
    // Where AWS's own work on the pool is recorded, a lowering waits for its victim before it is judged.
    const shown = to < from && (onAws ? assume && !seesPlatform.has(pool) : seesMarks);
    const after = { desired: to, ...(shown && { shown }) };
    const event = emit({ type: 'pool.resized', pool, before: { desired: from }, after }, author);
    if (to < from) lastLowering.set(pool, event);
    sizes.set(pool, to);
  }

  function setLimits(pool: string, min = 0, max = NO_MAXIMUM) {
    const known = fleet.pools.get(pool);
    if (!known?.max || (Number(known.min) === min && Number(known.max) === max)) return;
    const before = { min: Number(known.min), max: Number(known.max) };
    emit({ type: 'pool.changed', pool, before, after: { min, max } }, OTHERS);
  }

  /** Rancher's pools are all in one object, so an unreadable write to it names none of them. */
  function forget(pool: string) {
    for (const name of log.platform === 'rancher' ? [...sizes.keys()] : [pool]) {
      sizes.delete(name);
      setLimits(name);
    }
  }

  function take({ machine, forSize }: MachineFact & { type: 'taken' }, pool: string) {
    const { excess, excessFromAutoscaler } = fleet.pools.get(pool) ?? {};
    const write = excess && forSize !== false ? lastLowering.get(pool) : undefined;
    // A machine may be one too many for another reason than the autoscaler's last lowering, such as a later launch.
    const isOwed = write?.role !== undefined && !!excessFromAutoscaler;
    const isPrompt = (entry?.time ?? 0) - log.start - (write?.time ?? 0) <= VICTIM_WITHIN_MS;
    const shown = onAws && isOwed && sizes.has(pool) && (assume || (forSize && isPrompt));
    // On AWS a lowering is harmless if the instances are protected, which only a victim rules out.
    if (shown) Object.assign(write.after ?? {}, { shown });
    const { marked, markedBy } = fleet.machines.get(machine);
    const after = { chosenBy: marked ? markedBy : 'platform', ...(shown && { shown }) };
    emit({ type: 'machine.deleting', pool, machine, after }, { ...PLATFORM, cause: write?.cause });
  }

  function applyToMachine(fact: MachineFact, pool: string, author: Author) {
    const { type, machine } = fact;
    const about = { pool, machine };
    // An instance that comes back from standby or a warm pool is launched a second time.
    if (type === 'launched' && onAws && fleet.machines.get(machine).gone) create(pool, machine, 'Pending');
    if (!fleet.machines.has(machine)) {
      if (type === 'running' || type === 'gone' || type === 'protected') return;
      create(pool, machine, type === 'launched' ? 'Pending' : 'Running');
    }
    const { live, exists, marked, phase } = fleet.machines.get(machine);
    if (type === 'gone' && exists && !live) emit({ type: 'machine.gone', ...about });
    if (!live) return;
    if (type === 'running' && phase === 'Pending')
      emit({ type: 'machine.changed', ...about, before: { phase }, after: { phase: 'Running' } });
    else if (type === 'protected') emit({ type: 'machine.changed', ...about, after: { protected: fact.on } }, author);
    else if (type === (marked ? 'unmarked' : 'marked')) emit({ type: `machine.${type}`, ...about }, author);
    else if (type === 'taken') take(fact, pool);
    else if (type === 'deleted') {
      emit({ type: 'machine.deleting', ...about, after: { chosenBy: author.role ?? author.actor } }, author);
      const size = sizes.get(pool);
      if (fact.lowers && size) resize(pool, size - 1, author);
    }
  }

  function apply(fact: Fact, author: Author) {
    if (fact.type === 'unreadable') return forget(fact.pool);
    if (fact.type === 'foreign' || !fact.pool || !pools.some(({ name }) => name === fact.pool)) return;
    if (isAboutMachine(fact)) applyToMachine(fact, fact.pool, author);
    else if (fact.type === 'resized') resize(fact.pool, fact.to, author);
    else if (fact.type === 'size-read') learnSize(fact.pool, fact.to);
    else if (fact.type === 'limits') setLimits(fact.pool, fact.min, fact.max);
    else
      emit({
        type: 'note',
        pool: fact.pool,
        text: `failed to launch a machine in ${fact.pool}`,
        after: { launchFailed: true },
      });
  }

  function send(sent: Entry, author: Author): Author {
    const { request, caller, facts } = sent;
    if (!request) return author;
    const changes = facts.flatMap((fact) => {
      if (fact.type === 'deleted' && fact.lowers) return { pool: fact.pool, name: 'pool.lower' };
      const from = sizes.get(fact.pool ?? '');
      if (fact.type !== 'resized' || from === undefined || from === fact.to) return [];
      return { pool: fact.pool, name: fact.to < from ? 'pool.lower' : 'pool.raise' };
    });
    const { action, name, status, machine } = request;
    const names = [...new Set([...changes.map((one) => one.name), name, name.endsWith('.read') ? 'read' : 'write'])];
    const summary = `${action} by ${caller?.name}`;
    const pool = changes[0]?.pool ?? request.pool ?? facts[0]?.pool;
    const record = { method: 'recorded at', path: placeOf(sent), summary, names, status };
    return { ...author, cause: emit({ type: 'request', pool, machine, request: record }, author).seq };
  }

  function play(next: Entry) {
    entry = next;
    const { caller, facts } = next;
    const isOurs = caller !== undefined && isAutoscaler(caller);
    const isPlatform = !caller || facts.some(({ type }) => type === 'taken' || type === 'launched');
    const author: Author = isOurs ? { actor: 'controller', role: 'autoscaler' } : isPlatform ? PLATFORM : OTHERS;
    if (next.process && process && next.process !== process)
      emit({ type: 'process.started', text: 'autoscaler' }, OTHERS);
    process = next.process ?? process;
    for (const fact of facts) if (fact.type === 'resized' && fact.from !== undefined) learnSize(fact.pool, fact.from);
    // Every caller in an account reads groups, and only the autoscaler's reads bear on what it did.
    const cause = next.request?.name === 'pool.read' && !isOurs ? author : send(next, author);
    for (const fact of facts) {
      if (succeeded(next) || (hasUnknownEffect(next) && fact.type === 'marked')) apply(fact, cause);
      else if (hasUnknownEffect(next) && fact.pool && /^(resized|deleted|unreadable)$/.test(fact.type))
        forget(fact.pool);
    }
  }

  for (const { name, desired, live } of pools) if (desired !== undefined || assume) learnSize(name, desired ?? live);
  for (const earlier of log.entries) if (earlier.time < log.start) play(earlier);
  entry = undefined;
  for (const { name, live, machines } of onAws || assume ? pools : []) {
    const missing = live - Number(fleet.pools.get(name)?.live ?? 0);
    for (let index = 0; index < missing; index++)
      create(name, machines[index] ?? `${name}-unseen-${index + 1}`, 'Running');
  }
  emit({ type: 'run.started', after: { podsUnseen: true } }, OTHERS);
  for (const later of log.entries) if (later.time >= log.start) play(later);
  return { events, origins };
}

/** The machines that carry a mark which no record shows being set. */
function machinesMarkedEarlier({ entries }: Log): Set<string> {
  const first = new Map<string, string>();
  for (const fact of entries.filter(succeeded).flatMap(({ facts }) => facts))
    if ((fact.type === 'marked' || fact.type === 'found-marked') && !first.has(fact.machine))
      first.set(fact.machine, fact.type);
  return new Set([...first].flatMap(([machine, type]) => (type === 'found-marked' ? machine : [])));
}

/** A log that leaves out marks, or the pool of one, makes an ordinary scale-down look like an unexplained one. */
export function showsEveryMark({ entries }: Log): boolean {
  const marks = entries.flatMap(({ facts }) => facts.filter(({ type }) => type === 'marked'));
  return marks.length > 0 && marks.every(({ pool }) => pool !== undefined);
}
