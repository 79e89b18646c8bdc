import type { Event } from '../model/event.ts';
import { Fleet } from '../model/fleet.ts';
import { bind } from '../model/vocabulary.ts';
import { type Check, checkOf } from './check.ts';
import type { JournalHeader } from './journal.ts';

export interface Violation {
  /** The name of the broken invariant. It is absent if one of the contract's own expectations was broken. */
  invariant?: string;
  because: string;
  /** The rule and what was found instead. */
  detail: string;
  /** The sequence number of the event at which the violation was found. */
  seq: number;
}

/** Follows a run event by event, live or from a file, and keeps the first violation of each expectation. */
export interface Monitor {
  readonly fleet: Fleet;
  readonly violations: Violation[];
  /** Expectations that could not be evaluated. */
  readonly errors: string[];
  observe(event: Event): void;
  /** Whether an expectation that is checked at the end would be violated if the run ended now. */
  unfinished(): boolean;
}

interface Watched extends Pick<Violation, 'invariant' | 'because'> {
  check: Check;
}

export function createMonitor({ contract, invariants }: Pick<JournalHeader, 'contract' | 'invariants'>): Monitor {
  const fleet = new Fleet();
  const violations: Violation[] = [];
  const errors: string[] = [];
  const rules = [
    { name: undefined, expect: contract.expect },
    ...invariants.filter(({ name }) => !Object.hasOwn(contract.without, name)),
  ];
  const open = new Set<Watched>(
    rules.flatMap(({ name, expect }) =>
      expect.map((one) => ({ invariant: name, because: one.because, check: checkOf(one) })),
    ),
  );
  let started = false;

  function ask(seq: number, question: (check: Check) => string | undefined) {
    for (const watched of open) {
      const { check, ...reason } = watched;
      try {
        const found = question(check);
        if (found === undefined) continue;
        violations.push({ ...reason, detail: `${check.rule}, but ${found}`, seq });
      } catch (error) {
        errors.push(`${(error as Error).message} (at event ${seq})`);
      }
      open.delete(watched);
    }
  }

  return {
    fleet,
    violations,
    errors,
    observe(event) {
      const { seq, type } = event;
      fleet.reach(event);
      if (started)
        ask(seq, (check) => (check.types.includes(type) ? check.onEvent?.(bind(fleet, event), type) : undefined));
      fleet.apply(event);
      started ||= type === 'run.started';
      if (started && type !== 'request') ask(seq, (check) => check.onState?.(bind(fleet)));
      if (event.outcome === 'completed') ask(seq, (check) => check.atEnd?.(bind(fleet)));
    },
    unfinished() {
      return [...open].some(({ check }) => {
        try {
          return check.atEnd?.(bind(fleet)) !== undefined;
        } catch {
          // The error can be ignored here, because `observe` evaluates the check again at the end and reports it.
          return false;
        }
      });
    },
  };
}
