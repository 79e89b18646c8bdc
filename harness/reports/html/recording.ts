import type { JournalHeader } from '../../judge/journal.ts';
import { judge } from '../../judge/judge.ts';
import { CLOCKS } from '../../model/clock-mode.ts';
import { changesFleet, type Event } from '../../model/event.ts';
import { Fleet } from '../../model/fleet.ts';
import type { Attempt } from '../run-report.ts';
import { damageOf } from '../story.ts';
import { counted } from './counted.ts';
import type { FaultSpan, Packed, Recording, Sample } from './page-data.ts';
import { readJournal, readLog } from './read-evidence.ts';
import { selectEvents } from './select-events.ts';
import { selectLog } from './select-log.ts';

const MOST_CHARTS = 8;
/** A report holds hundreds of passing runs, each with hours of polling, and few of them are ever opened. */
const ROOM = {
  pass: { routineRequests: 500, logLines: 2000 },
  other: { routineRequests: 20_000, logLines: 20_000 },
};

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
  const room = verdict === 'pass' ? ROOM.pass : ROOM.other;
  const violating = violations.map(({ seq }) => seq);
  const selected = selectEvents(events, violating, room.routineRequests);
  const violation = journal.events[(violating[0] ?? 0) - 1];
  const changes = events.filter((event) => event.role && changesFleet(event));
  const excerpt = excerptOf(folder, log, { most: room.logLines, violation, changes });
  const pools = sizesOf(journal.events, start);
  const interest = ({ name, samples }: Recording['pools'][number]) =>
    name === violation?.pool ? Number.MAX_SAFE_INTEGER : samples.length;
  const charted = pools.toSorted((a, b) => interest(b) - interest(a)).slice(0, MOST_CHARTS);
  return {
    summary: journal.header.contract.summary,
    clock: clockOf(journal.header),
    journal: path,
    digest: `${journalDigest}`,
    violations,
    damage: damageOf(journal.events, start),
    pools: pools.filter((pool) => charted.includes(pool)),
    faults: faultsOf(events),
    events: selected.kept,
    allChanges: selected.allChanges,
    log: excerpt.lines,
    leftOut: [
      ...(start > 0 ? [`The first ${counted(start, 'event')}, in which the starting fleet is built.`] : []),
      ...(pools.length > MOST_CHARTS
        ? [`Charts for the ${counted(pools.length - MOST_CHARTS, 'pool')} that changed least.`]
        : []),
      ...selected.leftOut,
      ...excerpt.leftOut,
    ],
  } satisfies Recording;
}

/** An aged run proves less than the others, so the reader is told why it had that clock. */
const clockOf = ({ time, timeReason }: JournalHeader) =>
  `${CLOCKS[time]}${time === 'aged' && timeReason ? `, because ${timeReason}` : ''}`;

/** Replays the events through the same model as the judge, so that the chart shows the numbers that were judged. */
function sizesOf(events: Event[], start: number): Recording['pools'] {
  const fleet = new Fleet();
  const pools = new Map<string, Sample[]>();
  events.forEach((event, index) => {
    if (/^(pool|machine)\./.test(event.type)) fleet.apply(event);
    else if (index !== start) return;
    if (index < start) return;
    for (const name of index === start ? fleet.pools.keys() : event.pool ? [event.pool] : []) {
      // A pool that the model no longer holds has been deleted, so nothing is desired of it.
      const { desired = 0, live = 0 } = fleet.pools.get(name) ?? {};
      const samples = pools.get(name) ?? [];
      const sample: Sample = [event.seq, Number(desired), Number(live)];
      if (samples.at(-1)?.[1] !== sample[1] || samples.at(-1)?.[2] !== sample[2]) samples.push(sample);
      pools.set(name, samples);
    }
  });
  return [...pools].map(([name, samples]) => ({
    name,
    samples,
    ...(fleet.pools.get(name)?.sized === false && { unsized: true }),
  }));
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

function excerptOf(folder: string, path: string | undefined, wanted: Omit<Parameters<typeof selectLog>[1], 'path'>) {
  try {
    return path ? selectLog(readLog(folder, path), { ...wanted, path }) : { lines: [], leftOut: [] };
  } catch (error) {
    return { lines: [], leftOut: [`The log: ${(error as Error).message}`] };
  }
}
