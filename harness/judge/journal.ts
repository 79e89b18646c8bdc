import type { Contract, Invariant } from '../contract/contract.ts';
import type { ClockMode } from '../model/clock-mode.ts';
import type { Event } from '../model/event.ts';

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
  time: ClockMode;
  /** Why the run had that clock. Like the horizon, it is absent from the journals of 0.1.0. */
  timeReason?: string;
  horizonMs?: number;
}

export interface Journal {
  header: JournalHeader;
  events: Event[];
}
