import { changesFleet, type Event } from '../model/event.ts';
import type { Journal } from './journal.ts';
import { createMonitor, type Monitor, type Violation } from './monitor.ts';

export const VERDICTS = ['pass', 'fail', 'inconclusive', 'error', 'unsupported'] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface Judgement {
  verdict: Verdict;
  /** The reason for the verdict. It is empty for a pass. */
  message: string;
  /** Violations in the order of their events. At the same event, the contract's own come before those of invariants. */
  violations: Violation[];
  /** Whether time was passed by shifting timestamps. */
  aged: boolean;
  notes: string[];
}

const AGED_AND_UNDONE =
  "Time was aged, which cannot reach a timer in the controller's memory. If one would have finished this work, it passes with --real-time.";

/**
 * Computes the verdict from the journal alone. An error while judging gives the verdict `error` or `fail`, never a
 * pass.
 */
export function judge(journal: Journal): Judgement {
  const monitor = createMonitor(journal.header);
  try {
    for (const event of journal.events) monitor.observe(event);
  } catch (error) {
    monitor.errors.push(`the journal makes no sense: ${(error as Error).message}`);
  }
  return conclude(journal, monitor);
}

/** Gives the judgement of a monitor that has already observed every event of the journal. */
export function conclude(journal: Journal, monitor: Monitor): Judgement {
  const { header, events } = journal;
  const [verdict, message] = decide(journal, monitor);
  const violations = (verdict === 'fail' ? monitor.violations : []).toSorted(
    (a, b) => a.seq - b.seq || Number(!!a.invariant) - Number(!!b.invariant),
  );
  const notes = [
    ...Object.entries(header.contract.without).map(([name, reason]) => `Without the invariant ${name}: ${reason}`),
    ...new Set(events.filter(({ type }) => type === 'note' || type === 'fault.waived').map(({ text }) => `${text}`)),
  ];
  const aged = events.some(({ type, after }) => type === 'time.advanced' && after?.aged === true);
  const [first] = violations;
  if (aged && first?.seq === events.length) notes.push(AGED_AND_UNDONE);
  return {
    verdict,
    message: first ? `${first.because} ${first.detail} at event ${first.seq}` : message,
    violations,
    aged,
    notes,
  };
}

function decide({ header, events }: Journal, { violations, errors }: Monitor): [Verdict, string] {
  const refusals = events.filter(({ after }) => after?.unmodelled);
  const [undone] = violations;
  // If the first violation is work left undone at the end, and a fake refused a call that it does not model, then that
  // refusal may be what stopped the controller. The controller is not blamed for it.
  if (undone && refusals[0] && events[undone.seq - 1]?.type === 'run.ended') {
    return ['inconclusive', `${undone.detail}. The cause may be a call that no fake models. ${refusals[0].text}`];
  }
  if (violations.length > 0) return ['fail', ''];
  if (errors[0]) return ['error', `The judge could not decide: ${errors[0]}`];
  const end = events.at(-1);
  if (end?.type !== 'run.ended')
    return ['error', `The journal is cut: it stops at event ${events.length}, before the run ended.`];
  if (end.outcome === 'stuck') return ['inconclusive', `${end.text} ${whatItDid(events)}`];
  if (end.outcome !== 'completed') return ['error', `${end.text}`];

  const ofType = (wanted: Event['type']) => events.filter(({ type }) => type === wanted);
  const steps = ofType('step');
  const settled = ofType('run.settled').some(({ seq }) => seq > (steps.at(-1)?.seq ?? 0));
  if (steps.length !== header.contract.steps.length || ofType('run.started').length !== 1 || !settled) {
    return ['error', 'The journal says that the run was completed, but does not show every step.'];
  }
  const exercised = new Set([...ofType('fault.fired'), ...ofType('fault.waived')].map(({ fault }) => fault));
  const unused = ofType('fault.opened').find(({ fault, after }) => !exercised.has(fault) && !after?.optional);
  if (unused)
    return ['inconclusive', `The fault "${unused.fault}" never had an effect. ${whatItDid(events, unused.seq)}`];
  if (!events.some((event) => event.role === header.contract.role && changesFleet(event))) {
    return ['inconclusive', `The controller changed nothing, so nothing about it was tested. ${whatItDid(events, 0)}`];
  }
  const untested = refusals.find(({ after }) => after?.unmodelled === 'scaling');
  return untested
    ? ['inconclusive', `A write that could have done harm was not tested. ${untested.text}`]
    : ['pass', ''];
}

function whatItDid(events: Event[], since = events.findLast(({ type }) => type === 'step')?.seq ?? 0): string {
  const counts = new Map<string, number>();
  for (const { request } of events.slice(since)) {
    if (!request) continue;
    const name = `${request.names[0]}${(request.status ?? 500) >= 400 ? ` (${request.status ?? 'dropped'})` : ''}`;
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const sent = [...counts].map(([name, count]) => `${count} ${name}`).join(', ');
  return `Meanwhile the controller sent ${sent || 'no request'}.`;
}
