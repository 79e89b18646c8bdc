import type { Journal } from '../judge/journal.ts';
import type { Violation } from '../judge/monitor.ts';
import type { Event } from '../model/event.ts';
import { processOf } from '../model/process-name.ts';
import { breachesOf } from './breaches.ts';
import type { Damage, Result } from './run-report.ts';
import { tell } from './tell.ts';

const FIRST_LINES = 6;
const LAST_LINES = 12;

const QUIET_STEPS = new Set(['await', 'hold', 'reject', 'lag', 'page']);
const DECISIONS = new Set(['pool.resized', 'machine.marked', 'machine.unmarked', 'process.elected']);
const DETAILS = new Set([
  'request',
  'note',
  'fault.opened',
  'fault.cleared',
  'time.advanced',
  'node.gone',
  'pod.created',
  'pod.bound',
]);

/**
 * Whether an event belongs in a failure's story. Reads, waits and effects that a step's own line describes are left
 * out.
 */
function belongsInStory(event: Event): boolean {
  if (event.type === 'step') return !QUIET_STEPS.has(`${event.after?.step}`);
  if (event.actor === 'scenario') return event.type === 'fault.fired' && !event.text?.startsWith('held back');
  return !DETAILS.has(event.type);
}

/** The keys that a result has only when it is a failure. */
export function failureOf(
  journal: Journal,
  violations: Violation[],
  hasJudgeError = false,
): Pick<Result, 'broken' | 'breaches' | 'damage' | 'story'> {
  if (violations.length === 0) return {};
  const { events } = journal;
  return {
    broken: [...new Set(violations.map(({ invariant }) => invariant ?? 'contract'))],
    breaches: breachesOf(journal, violations, hasJudgeError),
    damage: countDamage(
      events,
      events.findIndex(({ type }) => type === 'run.started'),
    ),
    story: storyOf(journal, violations),
  };
}

/**
 * Describes a failure in the user's terms: the expectation, how it was broken, the events that led there, and the
 * damage.
 */
export function storyOf(journal: Journal, violations: Violation[]): string[] {
  const [first] = violations;
  if (!first) return [];
  const { events } = journal;
  // An invariant often breaks first, at the bad write. If one of the contract's own expectations broke after it, the
  // story uses that one, because it describes the harm better.
  const told = violations.find(({ invariant, seq }) => !invariant && seq < events.length) ?? first;
  const marked = [first.seq, told.seq];
  const start = events.findIndex(({ type }) => type === 'run.started');
  const lead = events.slice(start + 1, told.seq).filter((event) => marked.includes(event.seq) || belongsInStory(event));
  // Between processes the harm often comes of one undoing another's write, long before any rule breaks.
  const handovers = hasSeveralProcesses(journal.header)
    ? lead.filter(({ type, seq }) => seq < first.seq && DECISIONS.has(type)).slice(-FIRST_LINES)
    : [];
  const isShown = (event: Event, index: number) =>
    index < FIRST_LINES || index >= lead.length - LAST_LINES || marked.includes(event.seq) || handovers.includes(event);
  const rows = lead.flatMap((event, index) => {
    if (isShown(event, index)) return [rowOf(event, journal, marked.includes(event.seq))];
    return isShown(lead[index - 1] as Event, index - 1) ? [[' ', '...']] : [];
  });
  const alsoBroken = new Set(
    violations.flatMap(({ invariant }) => (invariant && invariant !== told.invariant ? invariant : [])),
  );
  return [
    `${told.because}${told.invariant ? ` (invariant ${told.invariant})` : ''}`,
    `${told.detail} at event ${told.seq}`,
    '',
    ...table(rows),
    '',
    ...[...new Set(marked)].flatMap((seq) => whoseWrite(seq, journal)),
    damageOf(events, start),
    ...(alsoBroken.size > 0 ? [`Invariants broken as well: ${[...alsoBroken].join(', ')}.`] : []),
  ];
}

const hasSeveralProcesses = ({ contract, alongside, replicas }: Journal['header']) =>
  Boolean(contract.alongside ?? alongside ?? replicas);

/** Names the process whose write led to an event, through any work of the platform's that lies between the two. */
function whoseWrite(seq: number, { header, events }: Journal): string[] {
  const event = events[seq - 1];
  const write = event?.cause ? events[event.cause - 1] : event;
  if (!hasSeveralProcesses(header) || !write?.request) return [];
  const name = write.role === header.contract.role ? header.controller : (header.alongside?.controller ?? 'reference');
  return [`Event ${seq} came of a write by the ${processOf(write)} (${name}): ${write.request.summary}.`];
}

function rowOf(event: Event, { header, events }: Journal, marked: boolean): string[] {
  const actor = (hasSeveralProcesses(header) && processOf(event)) || event.actor;
  const request = event.role && event.cause ? events[event.cause - 1]?.request?.summary : '';
  return [marked ? '>' : ' ', `+${readableTime(event.time)}`, actor, tell(event), request ?? ''];
}

function table(rows: string[][]): string[] {
  const width = (column: number, among = rows) => Math.max(0, ...among.map((row) => row[column]?.length ?? 0));
  const requests = rows.filter((row) => row[4]);
  const textWidth = width(3, requests);
  return rows.map(([mark, time = '', actor = '', text = '', request = '']) =>
    `${mark} ${time.padStart(width(1))}  ${actor.padEnd(width(2))}  ${text.padEnd(textWidth)}   ${request}`.trimEnd(),
  );
}

/** Tenths of a second matter at the start of a run, and only get in the way after a minute: 4.5s, 25m35s, 2h00m07s. */
export function readableTime(ms: number): string {
  if (Math.round(ms / 100) < 600) return `${(ms / 1000).toFixed(1)}s`;
  const seconds = Math.round(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (amount: number) => `${amount}`.padStart(2, '0');
  return `${hours > 0 ? `${hours}h${padded(minutes)}` : minutes}m${padded(seconds % 60)}s`;
}

function countDamage(events: Event[], start: number): Damage {
  const count = (type: Event['type']) => events.slice(start).filter((event) => event.type === type).length;
  return {
    machinesCreated: count('machine.created'),
    machinesRemoved: count('machine.deleting'),
    podsKilled: count('pod.killed'),
  };
}

export function damageOf(events: Event[], start: number): string {
  const { machinesRemoved: machines, podsKilled: pods } = countDamage(events, start);
  const removed = machines === 1 ? '1 machine was' : `${machines} machines were`;
  if (events[start]?.after?.podsUnseen)
    return `In the end ${removed} removed. The records do not show what became of any pod.`;
  const before = sizesAfter(events.slice(0, start));
  const shrunk = [...sizesAfter(events)]
    .filter(([pool, size]) => size + 1 < (before.get(pool) ?? 0))
    .map(([pool, size]) => ` The pool ${pool} went from ${before.get(pool)} to ${size}.`);
  return `In the end ${removed} removed and ${pods} pod${pods === 1 ? '' : 's'} killed.${shrunk.join('')}`;
}

function sizesAfter(events: Event[]): Map<string | undefined, number> {
  const sizes = new Map<string | undefined, number>();
  for (const { type, pool } of events) {
    const step = type === 'machine.created' ? 1 : type === 'machine.deleting' ? -1 : 0;
    if (step !== 0) sizes.set(pool, (sizes.get(pool) ?? 0) + step);
  }
  return sizes;
}
