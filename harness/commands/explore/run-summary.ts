import { changesFleet, type Event } from '../../model/event.ts';
import { storyOf } from '../../reports/story.ts';
import type { Evidence } from '../../runner/run-contract.ts';
import type { GeneratedContract } from './to-contract.ts';
import { type Trigger, triggersOf } from './variants.ts';

export const RESULTS = ['pass', 'fail', 'idle', 'inconclusive', 'error'] as const;

/** What the explorer keeps of a run. It is small plain data, so that a worker thread can send it. */
export interface RunSummary {
  /** The verdict, or `idle` if the controller changed nothing. */
  result: (typeof RESULTS)[number];
  message: string;
  /** The names of the faults that had an effect. */
  fired: string[];
  triggers: Trigger[];
  failure?: Failure;
}

export interface Failure {
  /** The first invariant that was broken. `because` is the reason that its expectation gives. */
  invariant: string;
  because: string;
  /** The labels of what the schedule did, without the faults that had no effect before the violation. */
  factors: string[];
  /** The labels in `factors` that belong to request faults. */
  requestFaults: string[];
  story: string[];
}

const firedIn = (events: Event[]) => [
  ...new Set(events.flatMap(({ type, fault }) => (type === 'fault.fired' && fault ? [fault] : []))),
];

export function summarise({ journal, judgement }: Evidence, { starts, factors }: GeneratedContract): RunSummary {
  const { events, header } = journal;
  const { verdict, message, violations } = judgement;
  const acted = events.some((event) => event.role === header.contract.role && changesFleet(event));
  const completed = events.at(-1)?.outcome === 'completed';
  const result =
    verdict === 'unsupported'
      ? 'error'
      : verdict !== 'error' && !acted && (completed || verdict === 'fail')
        ? 'idle'
        : verdict;
  const runSummary = { result, message, fired: firedIn(events), triggers: [] } satisfies RunSummary;
  if (result === 'pass') return { ...runSummary, triggers: triggersOf(events, starts) };
  const [first] = violations;
  if (result !== 'fail' || !first) return runSummary;

  const early = firedIn(events.slice(0, first.seq));
  const used = factors.filter(({ fault }) => !fault || early.includes(fault));
  const labels = (some: typeof used) => [...new Set(some.map(({ label }) => label))];
  const failure = {
    invariant: `${first.invariant}`,
    because: first.because,
    factors: labels(used),
    requestFaults: labels(used.filter(({ onRequest }) => onRequest)),
    story: storyOf(journal, violations),
  };
  return { ...runSummary, failure };
}

export const sameSymptom = (a: Failure, b: Failure | undefined): boolean =>
  a.invariant === b?.invariant && a.because === b.because;
