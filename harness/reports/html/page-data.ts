import type { Event } from '../../model/event.ts';
import type { LogLine } from './log-line.ts';

// What the writer of report.html hands to the script in it. Both are compiled against this file.

/** The worst first. */
export const STATUSES = ['fail', 'error', 'flaky', 'inconclusive', 'known', 'pass', 'unsupported'] as const;
export type Status = (typeof STATUSES)[number];

export interface Page {
  outcome: string;
  tone: Status;
  tally: string;
  setting: string[];
  problems: { title: string; text: string }[];
  /** What the reader should know, though it does not break the build. */
  warnings: string[];
  entries: Entry[];
}

/** What is said of a result, or of one of its repeats. */
export interface Account {
  status: Status;
  aged: boolean;
  message: string;
  remarks: string[];
  /** How often each expectation was put to the test. */
  tested: { invariant?: string; because: string; times: number }[];
  rerun?: string;
  markdown: string;
}

export interface Run {
  seed: number;
  verdict: Status;
  /** The index of its packed recording. A run that left no journal has none. */
  recording?: number;
  /** The worst run has none, because the entry's own account describes it. */
  account?: Account;
}

/** One result. */
export interface Entry extends Account {
  /** Identifies the result in a link. */
  id: string;
  suite: string;
  contract: string;
  /** The contract's name, with its case if it has one. */
  title: string;
  platform: string;
  controller: string;
  recommended: boolean;
  breaksBuild: boolean;
  duration: string;
  /** The first run with each verdict, the worst first. */
  runs: Run[];
  /** How many repeats the page leaves out, because each has the verdict of one that it holds. */
  furtherRepeats: number;
}

/** A pool's sizes from the event `seq` until the next sample. */
export type Sample = [seq: number, desired: number, live: number];

export interface FaultSpan {
  name: string;
  kind: string;
  from: number;
  to: number;
}

/** One run. Each is compressed by itself, and unpacked only when it is looked at. */
export interface Recording {
  summary: string;
  /** How time passed, in words. */
  clock: string;
  journal: string;
  digest: string;
  violations: { invariant?: string; because: string; detail: string; seq: number }[];
  damage: string;
  /** A provisioner's pool is `unsized`: it has no desired size to draw. */
  pools: { name: string; samples: Sample[]; unsized?: true }[];
  faults: FaultSpan[];
  events: Event[];
  /** Nothing but routine requests was left out of `events`, so counting the others gives true numbers. */
  allChanges: boolean;
  log: LogLine[];
  /** A sentence for each part of the journal or the log that the page had no room for. */
  leftOut: string[];
}

export type Packed = Recording | { missing: string };

/** Whether the event is a request that only reads. */
export const isRead = ({ request }: Event): boolean => request?.names.includes('read') === true;

/** Whether the event is a request that failed. A read that finds nothing is an ordinary answer, and does not count. */
export function isRefused(event: Event): boolean {
  const status = event.request && (event.request.status ?? 500);
  return status !== undefined && status >= 400 && !(status === 404 && isRead(event));
}
