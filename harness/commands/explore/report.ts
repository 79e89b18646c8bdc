import type { Role } from '../../model/event.ts';
import type { Outcome } from './outcome.ts';

interface Place {
  controller: string;
  role: Role;
  platform: string;
  /** How many runs ended this way, and the first that did. */
  runs: number;
  firstRun: number;
  /** The YAML of the contract. */
  contract: string;
}

export interface Finding extends Place {
  name: string;
  invariant: string;
  because: string;
  /** What its shrunk schedule does, beside waiting. */
  needs: string[];
  steps: number;
  /** How it fared when it was run again. One that never failed again is not confirmed, and gets no file. */
  reruns: { runs: number; failed: number };
  story: string[];
  /** Relative to the folder that holds the report. */
  file?: string;
  rerun?: string;
}

/** Runs that ended with no answer. */
export interface Trouble extends Place {
  result: Outcome['result'];
  message: string;
}

export interface ExploreReport {
  apiVersion: 'scalesafe/v1';
  kind: 'ExploreReport';
  seed: number;
  shard?: { index: number; count: number };
  runs: number;
  /** Of the search, without the shrinking. */
  durationMs: number;
  interrupted?: boolean;
  results: Record<Outcome['result'], number>;
  /** For each kind of fault: how often a schedule held one, and how often that had an effect. */
  faults: Record<string, { armed: number; fired: number }>;
  findings: Finding[];
  troubles: Trouble[];
}

export const isConfirmed = ({ reruns }: Finding): boolean => reruns.failed > 0;

/** 0 says that the controller was exercised and held. A run that was merely stuck proves nothing either way. */
export function exitCodeOf({ findings, results, interrupted }: ExploreReport): number {
  if (findings.some(isConfirmed)) return 1;
  const mostlyStuck = results.inconclusive >= results.pass;
  return interrupted || results.fail > 0 || results.error > 0 || mostlyStuck ? 3 : 0;
}
