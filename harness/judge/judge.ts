import type { Event, Role } from '../model/event.ts';
import { doubtOfElection } from './election.ts';
import { describeInterference, interferenceIn } from './interference.ts';
import type { Journal } from './journal.ts';
import { doubtOfLife } from './liveness.ts';
import { createMonitor, type Monitor, type Tested, type Violation } from './monitor.ts';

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
  tested: Tested[];
}

const AGEING_PROVES_LESS =
  "Time was aged, which cannot reach a timer in the controller's memory. For a real answer use --clock fast-forward, " +
  'which needs a Go program, or --clock real, or give the Controller file a `horizon` of at most 2m if its waits are that short.';

const PATIENCE_IS_SHORT = 'If it only waits longer than that before it acts, raise `patience` or use --clock real.';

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
  const interference = interferenceIn(journal);
  const valid = monitor.violations.filter(({ invariant, seq }) => invariant || !interference || seq < interference.seq);
  let [verdict, message] = decide(journal, { violations: valid, errors: monitor.errors });
  if (interference && (verdict === 'pass' || verdict === 'inconclusive'))
    [verdict, message] = ['inconclusive', describeInterference(interference)];
  const violations = (verdict === 'fail' ? valid : []).toSorted(
    (a, b) => a.seq - b.seq || Number(!!a.invariant) - Number(!!b.invariant),
  );
  const notes = [
    ...(header.flaws ?? []).filter((flaw) => !message.includes(flaw)),
    ...Object.entries(header.contract.without).map(([name, reason]) => `Without the invariant ${name}: ${reason}`),
    ...new Set(events.filter(({ type }) => type === 'note' || type === 'fault.waived').map(({ text }) => `${text}`)),
  ];
  const aged = events.some(isAgeing);
  const [first] = violations;
  if (aged && first?.undone) notes.push(AGEING_PROVES_LESS);
  return {
    verdict,
    message: first ? `${first.because} ${first.detail} at event ${first.seq}` : message,
    violations,
    aged,
    notes,
    tested: monitor.tested(),
  };
}

function decide(journal: Journal, { violations, errors }: Pick<Monitor, 'violations' | 'errors'>): [Verdict, string] {
  const { header, events } = journal;
  const refusals = events.filter(({ after }) => after?.unmodelled);
  const undone = violations.every((violation) => violation.undone) ? violations[0] : undefined;
  // Work that is left undone is not the controller's fault if a fake refused its way of doing that work.
  if (undone && refusals[0]) {
    return ['inconclusive', `${undone.detail}. The cause may be a call that no fake models. ${refusals[0].text}`];
  }
  // Nor is it if a timer might still have finished it. Journals of 0.1.0 have no horizon, and keep the verdict that
  // their certificates state.
  if (undone && header.horizonMs !== undefined && events.some(isAgeing)) {
    return ['inconclusive', `Work was left undone: ${undone.detail}. ${AGEING_PROVES_LESS}`];
  }
  if (violations.length > 0) return ['fail', ''];
  const end = events.at(-1);
  // The flaws come from the header, and are not looked for here, so that a stored journal keeps its verdict.
  if (header.flaws?.length && (end?.outcome === 'completed' || end?.outcome === 'stuck'))
    return ['inconclusive', [...header.flaws, ...(end.text ? [end.text] : [])].join('\n')];
  if (errors[0]) return ['error', `The judge could not decide: ${errors[0]}`];
  if (end?.type !== 'run.ended')
    return ['error', `The journal is cut: it stops at event ${events.length}, before the run ended.`];
  if (end.outcome === 'stuck') {
    const advice = header.time === 'aged' ? ` ${PATIENCE_IS_SHORT}` : '';
    return ['inconclusive', `${end.text} ${whatItDid(journal)}${advice}`];
  }
  if (end.outcome !== 'completed') return ['error', `${end.text}`];

  const ofType = (wanted: Event['type']) => events.filter(({ type }) => type === wanted);
  const steps = ofType('step');
  const settled = ofType('run.settled').some(({ seq }) => seq > (steps.at(-1)?.seq ?? 0));
  if (steps.length !== header.contract.steps.length || ofType('run.started').length !== 1 || !settled) {
    return ['error', 'The journal says that the run was completed, but does not show every step.'];
  }
  const unelected = doubtOfElection(events);
  if (unelected) return ['inconclusive', unelected];
  const exercised = new Set([...ofType('fault.fired'), ...ofType('fault.waived')].map(({ fault }) => fault));
  const unused = ofType('fault.opened').find(({ fault, after }) => !exercised.has(fault) && !after?.optional);
  if (unused)
    return ['inconclusive', `The fault "${unused.fault}" never had an effect. ${whatItDid(journal, unused.seq)}`];
  const lifeless = doubtOfLife(events, header.contract.role);
  if (lifeless) return ['inconclusive', `${lifeless} ${whatItDid(journal, 0)}`];
  const givenUp = givenUpOnAgedTime(events);
  if (givenUp) return ['inconclusive', `${givenUp.text} ${AGEING_PROVES_LESS}`];
  const untested = refusals.find(({ after }) => after?.unmodelled === 'scaling');
  return untested
    ? ['inconclusive', `A write that could have done harm was not tested. ${untested.text}`]
    : ['pass', ''];
}

const isAgeing = ({ type, after }: Event) => type === 'time.advanced' && after?.aged === true;

/** The end of a wait that did not really run out, because its time was aged. */
function givenUpOnAgedTime(events: Event[]): Event | undefined {
  let stepWasAged = false;
  return events.find((event) => {
    stepWasAged = isAgeing(event) || (stepWasAged && event.type !== 'step');
    return stepWasAged && event.after?.givenUp;
  });
}

/** With a controller alongside, each is named, or the requests of the one would hide the silence of the other. */
function whatItDid({ header, events }: Journal, since = events.findLast(({ type }) => type === 'step')?.seq ?? 0) {
  const later = events.slice(since);
  if (!header.alongside) return `Meanwhile the controller sent ${countRequests(later)}.`;
  const sentBy = (role: Role) => `the ${role} sent ${countRequests(later.filter((event) => event.role === role))}`;
  return `Meanwhile ${sentBy(header.contract.role)}, and ${sentBy(header.alongside.role)}.`;
}

function countRequests(events: Event[]): string {
  const counts = new Map<string, number>();
  for (const { request } of events) {
    if (!request) continue;
    const name = `${request.names[0]}${(request.status ?? 500) >= 400 ? ` (${request.status ?? 'dropped'})` : ''}`;
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].map(([name, count]) => `${count} ${name}`).join(', ') || 'no request';
}
