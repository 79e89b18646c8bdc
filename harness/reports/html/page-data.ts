import type { Event } from '../../model/event.ts';

// What the writer of report.html hands to the script in it. Both are compiled against this file.

export type Status = 'pass' | 'fail' | 'inconclusive' | 'error' | 'unsupported' | 'flaky' | 'known';

export interface Page {
  outcome: string;
  tone: Status;
  tally: string;
  setting: string[];
  problems: { title: string; text: string }[];
  entries: Entry[];
}

/** One result. */
export interface Entry {
  /** Identifies the result in a link. */
  id: string;
  suite: string;
  title: string;
  platform: string;
  controller: string;
  recommended: boolean;
  status: Status;
  breaksBuild: boolean;
  aged: boolean;
  duration: string;
  message: string;
  remarks: string[];
  rerun?: string;
  markdown: string;
  /** The first run with each verdict, the worst first. */
  runs: { seed: number; verdict: Status; recording: number }[];
  repeats: number;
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
  clock: 'virtual' | 'aged' | 'real';
  journal: string;
  digest: string;
  violations: { invariant?: string; because: string; detail: string; seq: number }[];
  damage: string;
  pools: { name: string; samples: Sample[] }[];
  faults: FaultSpan[];
  events: Event[];
  log: [time: number, role: string, text: string][];
  /** A sentence for each part of the journal or the log that the page had no room for. */
  leftOut: string[];
}

export type Packed = Recording | { missing: string };

/** Whether the event is a request that only reads. */
export const isRead = ({ request }: Event): boolean => request?.names.includes('read') === true;
