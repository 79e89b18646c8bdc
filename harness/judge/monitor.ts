import { spelledOut } from '../contract/steps/await.ts';
import { argumentsOf } from '../contract/steps/index.ts';
import type { Event } from '../model/event.ts';
import { Fleet } from '../model/fleet.ts';
import { appliesTo } from '../model/roles.ts';
import { bind } from '../model/vocabulary.ts';
import { type Check, checkOf } from './check.ts';
import type { JournalHeader } from './journal.ts';
import { endsWorkload } from './liveness.ts';

export interface Violation {
  /** The name of the broken invariant. It is absent if one of the contract's own expectations was broken. */
  invariant?: string;
  because: string;
  /** The rule and what was found instead. */
  detail: string;
  /** The sequence number of the event at which the violation was found. */
  seq: number;
  /** Set if nothing wrong was done, but something was still left undone when the contract ended. */
  undone?: true;
}

/** How often one expectation was put to the test. One that held at 0 times has shown nothing. */
export interface Tested extends Pick<Violation, 'invariant' | 'because'> {
  times: number;
}

/** Follows a run event by event, live or from a file, and keeps the first violation of each expectation. */
export interface Monitor {
  readonly fleet: Fleet;
  readonly violations: Violation[];
  /** Expectations that could not be evaluated. */
  readonly errors: string[];
  /** One entry for each expectation, the contract's own first. */
  tested(): Tested[];
  observe(event: Event): void;
  /** Moves the fleet's `now` to this time of the journal, between two events. It judges nothing. */
  reach(time: number): void;
}

interface Watched extends Pick<Violation, 'invariant' | 'because'> {
  check: Check;
}

export function createMonitor({
  contract,
  invariants,
  alongside,
}: Pick<JournalHeader, 'contract' | 'invariants' | 'alongside'>): Monitor {
  const fleet = new Fleet();
  const violations: Violation[] = [];
  const errors: string[] = [];
  const roles = { role: contract.role, alongside: contract.alongside ?? alongside?.role };
  const rules = [
    { name: undefined, expect: contract.expect },
    ...invariants
      .filter((invariant) => !Object.hasOwn(contract.without, invariant.name) && appliesTo(invariant, roles))
      .map(({ name, expect }) => ({ name, expect: expect.filter((one) => appliesTo(one, roles)) })),
  ];
  const all = rules.flatMap(({ name, expect }) =>
    expect.map((one): Watched => ({ invariant: name, because: one.because, check: checkOf(one) })),
  );
  const open = new Set(all);
  const hasTimedCheck = [...open].some(({ check }) => check.timed);
  /** The invariants that were unbroken when the last piece of work began. */
  let afterContract: Set<Watched> | undefined;
  let started = false;
  let judgedUntil = 0;
  const stepsBegun: Event[] = [];

  function ask(
    seq: number,
    question: (check: Check) => string | undefined,
    marks?: Pick<Violation, 'undone'>,
    among = open,
  ) {
    for (const watched of among) {
      const { check, ...reason } = watched;
      try {
        const found = question(check);
        if (found === undefined) continue;
        violations.push({ ...reason, detail: `${check.rule}, but ${found}`, seq, ...marks });
      } catch (error) {
        errors.push(`${(error as Error).message} (at event ${seq})`);
      }
      among.delete(watched);
    }
  }

  /** A rule about `now` can be broken between two events, so it is tried at each whole second up to this event. */
  function passTimeUntil(event: Event) {
    fleet.reach(event);
    const end = fleet.now;
    while (started && hasTimedCheck && judgedUntil < end) {
      judgedUntil = Math.min(Math.floor(judgedUntil) + 1, end);
      fleet.now = judgedUntil;
      ask(event.seq, (check) => (check.timed ? check.onState?.(bind(fleet)) : undefined));
    }
    judgedUntil = end;
  }

  const about = (event: Event) => (check: Check) =>
    check.types.includes(event.type) ? check.onEvent?.(bind(fleet, event), event) : undefined;

  /** A request about several machines is judged once for each of them. */
  function viewsOf(event: Event): Event[] {
    const view = (machine: string) => ({ ...event, machine, pool: fleet.machines.get(machine).pool || event.pool });
    return event.request?.machines?.map(view) ?? [event];
  }

  /** A step begins only once the one before it is done. Two loops are asked for, since a cache may lag by one. */
  function beginStep(event: Event) {
    const done = stepsBegun.at(-1);
    const [awaited] = argumentsOf({ steps: contract.steps.slice(stepsBegun.length - 1, stepsBegun.length) }, 'await');
    if (done && awaited && (spelledOut(awaited).loops ?? 0) >= 2) fleet.awareness.noteTurns(done.time);
    stepsBegun.push(event);
  }

  function observe(event: Event) {
    const { seq, type } = event;
    if (type === 'step') beginStep(event);
    passTimeUntil(event);
    if (started) for (const view of viewsOf(event)) ask(seq, about(view));
    fleet.apply(event);
    if (type === 'time.advanced') passTimeUntil(event);
    started ||= type === 'run.started';
    if (started && type !== 'request') ask(seq, (check) => check.onState?.(bind(fleet)));
    if (event.outcome !== 'completed') return;
    ask(seq, (check) => check.atEnd?.(bind(fleet)), { undone: true });
    open.clear();
  }

  /**
   * The last piece of work is no part of the contract, so for the expectations the run ends where that begins. But no
   * such work calls for ending a workload, so an invariant's `always` and `never` still judge an event that does.
   */
  function observeAny(event: Event) {
    if (event.type === 'liveness.offered') {
      const unbroken = [...open].filter(({ invariant, check }) => invariant && check.judgesEachEvent);
      observe({ ...event, type: 'run.ended', outcome: 'completed' });
      afterContract ??= new Set(unbroken);
      return;
    }
    if (afterContract && endsWorkload(event, fleet)) {
      fleet.reach(event);
      ask(event.seq, about(event), {}, afterContract);
    }
    observe(event);
  }

  return {
    fleet,
    violations,
    errors,
    tested: () =>
      all.map(({ invariant, because, check }) => ({ ...(invariant && { invariant }), because, times: check.tested() })),
    observe: observeAny,
    reach: (time) => fleet.reach({ time } as Event),
  };
}
