import type { Role } from '../../model/event.ts';
import type { Cause } from './findings/causes.ts';
import { type Choice, type Experience, noExperience } from './steering.ts';
import { createTally, type Tally } from './tally.ts';

/** A subject, as reports name it. */
export interface Place {
  controller: string;
  role: Role;
  platform: string;
  /** The flags with which `run` selects it. */
  flags: string;
}

export interface PlannedRun extends Choice {
  /** Its number in the whole search, counting from 1. The shards take turns with the numbers. */
  run: number;
  subject: number;
}

/** All that a search has done and learnt, as plain data. The search can go on from it, and its report follows from it. */
export interface SearchState {
  seed: number;
  shard?: { index: number; count: number };
  places: Place[];
  /** How many runs have been planned, and those of them whose results have not been counted. */
  planned: number;
  queue: PlannedRun[];
  experience: Experience[];
  tally: Tally;
  /** The runs that were no schedule of the search. A state of version 2 did not count them. */
  otherRuns?: { shrinking: number; confirming: number };
  causes: Cause[];
  /** The digest of each contract that has been written, by its file's name. */
  written: Record<string, string>;
  durationMs: number;
  /** Whether it came to the end of its runs or of its time. */
  hasEnded: boolean;
}

export function newSearch({ seed, shard, places }: Pick<SearchState, 'seed' | 'shard' | 'places'>): SearchState {
  const progress = {
    planned: 0,
    queue: [],
    tally: createTally(),
    otherRuns: { shrinking: 0, confirming: 0 },
    causes: [],
    written: {},
    durationMs: 0,
    hasEnded: false,
  };
  return { seed, shard, places, experience: places.map(noExperience), ...progress };
}
