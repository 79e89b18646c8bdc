import { changesFleet, type Event } from '../../model/event.ts';
import { storyOf } from '../../reports/story.ts';
import type { Evidence } from '../../runner/run-contract.ts';
import { behavioursOf } from './behaviours.ts';
import type { Factor, GeneratedContract } from './schedules/to-contract.ts';
import { type Trigger, triggersOf } from './schedules/triggers.ts';

export const RESULTS = ['pass', 'fail', 'idle', 'inconclusive', 'error'] as const;

/** What the explorer keeps of a run. It is small plain data, so that a worker thread can send it. */
export interface RunSummary {
  /** The verdict, or `idle` if the controller changed nothing during the schedule, and broke nothing. */
  result: (typeof RESULTS)[number];
  message: string;
  /** The names of the faults that had an effect. */
  fired: string[];
  /** Only a pass has triggers and behaviours, since no other run is varied. */
  triggers: Trigger[];
  behaviours: string[];
  /** How long a pass took on the controller's clock. */
  minutes?: number;
  failure?: Failure;
}

export interface Failure {
  /** The first invariant that was broken. `because` is the reason that its expectation gives. */
  invariant: string;
  because: string;
  /** When it was broken, in milliseconds since the run began. */
  time: number;
  /** The labels of what the schedule did before the violation, without the faults that had had no effect. */
  factors: string[];
  /** What those factors are called as causes, in order of name. */
  causes: string[];
  story: string[];
}

const firedIn = (events: Event[]) => [
  ...new Set(events.flatMap(({ type, fault }) => (type === 'fault.fired' && fault ? [fault] : []))),
];

export function unableToRun(message: string): RunSummary {
  return { result: 'error', message, fired: [], triggers: [], behaviours: [] };
}

export function summarise({ journal, judgement }: Evidence, { starts, factors }: GeneratedContract): RunSummary {
  const { events, header } = journal;
  const { verdict, message, violations } = judgement;
  // A pass needs work from the controller under test. A failure does not, since doing nothing can break an invariant.
  // The last piece of work does not count: it comes after the schedule, and most invariants do not judge it.
  const end = events.findIndex(({ type }) => type === 'liveness.offered');
  const acted = events
    .slice(0, end < 0 ? undefined : end)
    .some((event) => event.role === header.contract.role && changesFleet(event));
  const isIdle = !acted && events.at(-1)?.outcome === 'completed' && verdict !== 'fail' && verdict !== 'error';
  const result = verdict === 'unsupported' ? 'error' : isIdle ? 'idle' : verdict;
  const runSummary = { result, message, fired: firedIn(events), triggers: [], behaviours: [] } satisfies RunSummary;
  if (result === 'pass')
    return {
      ...runSummary,
      triggers: triggersOf(events, starts, header.contract.role),
      behaviours: behavioursOf(events),
      minutes: (events.at(-1)?.time ?? 0) / 60_000,
    };
  const [first] = violations;
  if (result !== 'fail' || !first) return runSummary;

  const before = events.slice(0, first.seq);
  const early = firedIn(before);
  const stepsBegun = before.filter(({ type }) => type === 'step').length;
  const used = factors.filter(({ fault, step = -1 }) => (fault ? early.includes(fault) : step < stepsBegun));
  const failure = {
    invariant: `${first.invariant}`,
    because: first.because,
    time: before.at(-1)?.time ?? 0,
    factors: [...new Set(used.map(({ label }) => label))],
    causes: causesOf(used),
    story: storyOf(journal, violations),
  };
  return { ...runSummary, failure };
}

export const sameSymptom = (a: Failure, b: Failure | undefined): boolean =>
  a.invariant === b?.invariant && a.because === b.because;

export const causesOf = (factors: readonly Factor[]): string[] =>
  [...new Set(factors.flatMap(({ cause }) => cause ?? []))].sort();
