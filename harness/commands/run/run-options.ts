import type { Journal } from '../../judge/journal.ts';
import type { Event } from '../../model/event.ts';
import type { Result } from '../../reports/run-report.ts';
import type { Evidence } from '../../runner/run-contract.ts';
import type { Cluster } from '../../world/clusters/cluster.ts';
import type { ClusterName, ClusterSettings } from '../../world/clusters/start-cluster.ts';
import type { ClockOptions } from '../../world/time/choose-clock.ts';
import type { PlannedTrial, PlanOptions } from './plan.ts';

export interface RunOptions extends PlanOptions, ClusterSettings, ClockOptions {
  cluster?: ClusterName;
  seed?: number;
  /** Runs each contract this many times, with seeds that count up. */
  repeat?: number;
  /** How many runs may go on at once. */
  jobs?: number;
  /** Whether runs on virtual time may be spread over threads. Those of other threads report their events late. */
  threads?: boolean;
  failFast?: boolean;
  /** The folder for reports, journals and logs. */
  out?: string;
  /** Aborting this signal ends the runs under way, keeps their evidence, and starts no more. */
  signal?: AbortSignal;
  onPlan?(trials: readonly PlannedTrial[]): void;
  onEvent?(trial: PlannedTrial, event: Event): void;
  onJournal?(journal: Journal, cluster: Cluster): Promise<void>;
  /** Gets what each run left behind, with the digest by which its result names the journal. */
  onEvidence?(evidence: Evidence, journalDigest: string): void;
  onResult?(result: Result): void;
}
