import type { Contract, Invariant } from '../contract/contract.ts';
import type { Event } from '../model/event.ts';

/**
 * How time passes in a run. With `virtual` the clock is simulated. With `aged` the clock is real, and `advance` shifts
 * timestamps into the past. With `real` the clock is real, and `advance` waits.
 */
export const TIME_MODES = ['virtual', 'aged', 'real'] as const;
export type TimeMode = (typeof TIME_MODES)[number];

/** A journal's first line. It includes the contract and invariants, so that the journal alone can be judged again. */
export interface JournalHeader {
  apiVersion: 'scalesafe/v1';
  kind: 'Journal';
  contract: Contract;
  invariants: Invariant[];
  platform: string;
  controller: string;
  cluster: string;
  seed: number;
  time: TimeMode;
}

export interface Journal {
  header: JournalHeader;
  events: Event[];
}
