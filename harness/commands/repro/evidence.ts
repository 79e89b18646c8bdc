import type { JournalHeader } from '../../judge/journal.ts';
import type { Violation } from '../../judge/monitor.ts';
import { processName } from '../../model/process-name.ts';
import { readableTime } from '../../reports/story.ts';
import type { Evidence } from '../../runner/run-contract.ts';

/** What a bug report needs of a run. It is small, so that one can be kept for each of many repeats. */
export interface Excerpt extends Pick<JournalHeader, 'seed' | 'program' | 'alongside' | 'replicas'> {
  violations: Violation[];
  /** The log around the first violation, or its end if there was none. */
  log: string[];
}

/** These limits keep a report well below the 65,536 characters that GitHub allows an issue. */
const LOG = { before: 30, after: 10, width: 400 };

function logAround({ log, judgement }: Evidence): string[] {
  const seq = judgement.violations[0]?.seq;
  const hasSeveral = new Set(log.map(processName)).size > 1;
  const next = log.findIndex(({ afterEvent = 0 }) => seq !== undefined && afterEvent >= seq);
  const at = next < 0 ? log.length : next;
  const shown = (from: number, to: number) =>
    log.slice(Math.max(0, from), to).map((line) => {
      const text = line.text.length > LOG.width ? `${line.text.slice(0, LOG.width)}…` : line.text;
      return `+${readableTime(line.time)} ${hasSeveral ? `${processName(line)} ` : ''}${text}`;
    });
  const mark = seq !== undefined && log.length > 0 ? [`>>> event ${seq}: the first violation`] : [];
  return [...shown(at - LOG.before, at), ...mark, ...shown(at, at + LOG.after)];
}

/** Collects an excerpt of each run, by the digest of its journal. */
export function keepEvidence() {
  const excerpts = new Map<string | undefined, Excerpt>();
  function add(evidence: Evidence, journalDigest: string) {
    const { seed, program, alongside, replicas } = evidence.journal.header;
    const { violations } = evidence.judgement;
    excerpts.set(journalDigest, { seed, program, alongside, replicas, violations, log: logAround(evidence) });
  }
  return { excerpts, add };
}
