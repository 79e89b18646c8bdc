import { changesFleet, type Event } from '../../model/event.ts';
import { storyOf } from '../../reports/story.ts';
import type { Evidence } from '../../runner/run-contract.ts';
import { type Sighting, sightingsOf } from './aim.ts';
import type { Script } from './spell.ts';

export const RESULTS = ['pass', 'fail', 'idle', 'inconclusive', 'error'] as const;

/** What the explorer keeps of a run. It is small, and can cross between threads. */
export interface Outcome {
  /** The verdict, or `idle` if the controller changed nothing. */
  result: (typeof RESULTS)[number];
  message: string;
  /** The names of the faults that had an effect. */
  fired: string[];
  sightings: Sighting[];
  failure?: Failure;
}

export interface Failure {
  /** The first one broken, and the expectation's reason. */
  invariant: string;
  because: string;
  /** What the schedule did, less the faults that had no effect before the violation. */
  ingredients: string[];
  /** The mishaps among them. */
  mishaps: string[];
  story: string[];
}

const firedIn = (events: Event[]) => [
  ...new Set(events.flatMap(({ type, fault }) => (type === 'fault.fired' && fault ? [fault] : []))),
];

export function outcomeOf({ journal, judgement }: Evidence, { starts, ingredients }: Script): Outcome {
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
  const outcome = { result, message, fired: firedIn(events), sightings: [] } satisfies Outcome;
  if (result === 'pass') return { ...outcome, sightings: sightingsOf(events, starts) };
  const [first] = violations;
  if (result !== 'fail' || !first) return outcome;

  const early = firedIn(events.slice(0, first.seq));
  const used = ingredients.filter(({ fault }) => !fault || early.includes(fault));
  const labels = (some: typeof used) => [...new Set(some.map(({ label }) => label))];
  const failure = {
    invariant: `${first.invariant}`,
    because: first.because,
    ingredients: labels(used),
    mishaps: labels(used.filter(({ aimed }) => aimed)),
    story: storyOf(journal, violations),
  };
  return { ...outcome, failure };
}

export const sameSymptom = (a: Failure, b: Failure | undefined): boolean =>
  a.invariant === b?.invariant && a.because === b.because;
