import type { Role } from '../../model/event.ts';
import type { RunSummary } from './run-summary.ts';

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
  /** What the shrunk schedule does apart from waiting. */
  needs: string[];
  /** What other failures needed that were counted with this one. */
  alike?: string[];
  /** Set if the search ended before the schedule was fully shrunk. */
  unshrunk?: true;
  steps: number;
  /**
   * How often the contract was run again, and how often it failed. If it never did, it is unconfirmed. It then gets
   * a file only if the search ended before it was done with it.
   */
  reruns: { runs: number; failed: number };
  story: string[];
  /** Relative to the folder that holds the report. */
  file?: string;
  rerun?: string;
}

/** Runs that ended with no answer. */
export interface Trouble extends Place {
  result: RunSummary['result'];
  message: string;
}

export interface ExploreReport {
  apiVersion: 'scalesafe/v1';
  kind: 'ExploreReport';
  seed: number;
  shard?: { index: number; count: number };
  runs: number;
  /** `runs` counts the schedules. These are all runs whose result was used, by their purpose. */
  allRuns?: { searching: number; shrinking: number; confirming: number };
  /** For how long schedules were being run. Time in which there was only shrinking does not count. */
  durationMs: number;
  /** How many different things the controller was seen to do. A search whose count still grows is worth resuming. */
  behaviours?: number;
  interrupted?: boolean;
  results: Record<RunSummary['result'], number>;
  /** For each kind of fault: how often a schedule held one, and how often that had an effect. */
  faults: Record<string, { armed: number; fired: number }>;
  /** The subjects of which too little was seen for a pass. It is absent if there is none. */
  unexercised?: Pick<Place, 'controller' | 'role' | 'platform'>[];
  findings: Finding[];
  troubles: Trouble[];
}

export const isConfirmed = ({ reruns }: Finding): boolean => reruns.failed > 0;

/** Idle and inconclusive runs prove nothing, so the runs that were judged must outnumber them. */
export const isExercised = ({ pass, fail, idle, inconclusive }: ExploreReport['results']): boolean =>
  pass + fail > idle + inconclusive;

/** Exit code 0 means that every subject was exercised, and broke no invariant. */
export function exitCodeOf({ findings, results, interrupted, unexercised }: ExploreReport): number {
  if (findings.some(isConfirmed)) return 1;
  return interrupted || results.fail > 0 || results.error > 0 || unexercised || !isExercised(results) ? 3 : 0;
}
