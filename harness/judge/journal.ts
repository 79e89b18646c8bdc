import type { Contract, Invariant } from '../contract/contract.ts';
import type { Event } from '../model/event.ts';

/** `virtual`: simulated. `aged`: real, but `advance` shifts timestamps. `real`: `advance` waits. */
export const TIME_MODES = ['virtual', 'aged', 'real'] as const;
export type TimeMode = (typeof TIME_MODES)[number];

/** It holds the rules as well as the setting, so that a journal can be judged again with nothing else at hand. */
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
