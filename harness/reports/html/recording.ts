import { judge } from '../../judge/judge.ts';
import type { Event } from '../../model/event.ts';
import { Fleet } from '../../model/fleet.ts';
import type { Attempt } from '../run-report.ts';
import { damageOf } from '../story.ts';
import type { FaultSpan, Packed, Recording, Sample } from './page-data.ts';
import { readJournal, readLog } from './read-evidence.ts';
import { counted, selectEvents } from './select-events.ts';

const MOST_CHARTS = 8;
const MOST_LOG_LINES = 5000;
const MOST_LINE_CHARS = 2000;

/** What the page shows of one run. If its journal is lost or damaged, the page says so in place of the timeline. */
export function recordingOf(folder: string, attempt: Attempt): Packed {
  try {
    return record(folder, attempt);
  } catch (error) {
    return { missing: (error as Error).message };
  }
}

function record(folder: string, { journal: path = '', journalDigest, log, verdict }: Attempt) {
  const journal = readJournal(folder, path, journalDigest);
  const violations = verdict === 'fail' ? judge(journal).violations : [];
  const start = Math.max(
    0,
    journal.events.findIndex(({ type }) => type === 'run.started'),
  );
  const events = journal.events.slice(start);
  const selected = selectEvents(
    events,
    violations.map(({ seq }) => seq),
  );
  const excerpt = excerptOf(folder, log, journal.events[(violations[0]?.seq ?? 0) - 1]?.time);
  const pools = sizesOf(journal.events, start);
  const charted = pools.toSorted((a, b) => b.samples.length - a.samples.length).slice(0, MOST_CHARTS);
  return {
    summary: journal.header.contract.summary,
    clock: journal.header.time,
    journal: path,
    digest: `${journalDigest}`,
    violations,
    damage: damageOf(journal.events, start),
    pools: pools.filter((pool) => charted.includes(pool)),
    faults: faultsOf(events),
    events: selected.kept,
    log: excerpt.lines,
    leftOut: [
      ...(start > 0 ? [`Events 1 to ${counted(start)}, which build the starting fleet.`] : []),
      ...(pools.length > MOST_CHARTS
        ? [`The charts of the ${pools.length - MOST_CHARTS} pools that changed least.`]
        : []),
      ...selected.leftOut,
      ...excerpt.leftOut,
    ],
  } satisfies Recording;
}

/** Replays the events through the same model as the judge, so that the chart shows the numbers that were judged. */
function sizesOf(events: Event[], start: number): Recording['pools'] {
  const fleet = new Fleet();
  const pools = new Map<string, Sample[]>();
  events.forEach((event, index) => {
    const resizes = event.type.startsWith('pool.') || event.type.startsWith('machine.');
    if (resizes) fleet.apply(event);
    if (index < start || (index > start && !resizes)) return;
    for (const { name, desired, live } of fleet.pools.values()) {
      if (index > start && name !== event.pool) continue;
      const samples = pools.get(name) ?? [];
      const sample: Sample = [event.seq, Number(desired), Number(live)];
      if (samples.at(-1)?.[1] !== sample[1] || samples.at(-1)?.[2] !== sample[2]) samples.push(sample);
      pools.set(name, samples);
    }
  });
  return [...pools].map(([name, samples]) => ({ name, samples }));
}

function faultsOf(events: Event[]): FaultSpan[] {
  const spans: FaultSpan[] = [];
  const end = events.at(-1)?.seq ?? 0;
  for (const { type, fault = '', seq, after } of events) {
    if (type === 'fault.opened') spans.push({ name: fault, kind: `${after?.kind}`, from: seq, to: end });
    const cleared = type === 'fault.cleared' && spans.findLast(({ name }) => name === fault);
    if (cleared) cleared.to = seq;
  }
  return spans;
}

/** The lines around `time`, or else the last ones, which is where a controller says why it stopped. */
function excerptOf(folder: string, path: string | undefined, time = Number.POSITIVE_INFINITY) {
  const leftOut: string[] = [];
  let all: Recording['log'] = [];
  try {
    if (path) all = readLog(folder, path);
  } catch (error) {
    leftOut.push(`The log: ${(error as Error).message}`);
  }
  const middle = all.findLastIndex(([at]) => at <= time);
  const from = Math.max(0, Math.min(middle - MOST_LOG_LINES / 2, all.length - MOST_LOG_LINES));
  const lines: Recording['log'] = all
    .slice(from, from + MOST_LOG_LINES)
    .map(([at, role, text]) => [
      at,
      role,
      text.length > MOST_LINE_CHARS ? `${text.slice(0, MOST_LINE_CHARS)} [cut; see ${path}]` : text,
    ]);
  if (lines.length < all.length) {
    const range = `${counted(from + 1)} to ${counted(from + lines.length)}`;
    leftOut.push(`Of the ${counted(all.length)} lines in ${path}, all but lines ${range}.`);
  }
  return { lines, leftOut };
}
