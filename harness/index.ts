import type { Result, RunReport } from './reports/run-report.ts';
import type { ClusterSettings } from './world/clusters/start-cluster.ts';

export type { Verdict } from './judge/judge.ts';
export { UsageError } from './model/usage-error.ts';
export { exitCodeOf, type Result, type RunReport } from './reports/run-report.ts';

/** Each is the flag of `scalesafe run` with the same name. */
export interface RunOptions extends ClusterSettings {
  /** Suites, contracts, files and folders. Default: every bundled suite. */
  contracts?: readonly string[];
  /** `reference` (the default), a preset or a Controller file. */
  controller?: string;
  binary?: string;
  image?: string;
  gatewayAddress?: string;
  crds?: string;
  plugin?: string;
  platform?: string;
  defect?: string;
  /** A controller for the other role: `reference`, a preset or a Controller file. */
  alongside?: string;
  alongsideBinary?: string;
  alongsideCrds?: string;
  replicas?: number;
  cluster?: 'embedded' | 'local' | 'testcontainers' | 'kind' | 'kubeconfig';
  level?: 'required' | 'recommended';
  set?: Record<string, string | number | boolean>;
  seed?: number;
  repeat?: number;
  jobs?: number;
  /** `i/n`, counting from 1. */
  shard?: string;
  baseline?: string;
  failFast?: boolean;
  clock?: 'auto' | 'virtual' | 'fast-forward' | 'aged' | 'real';
  realTime?: boolean;
  out?: string;
  /** Ends the runs under way, with their evidence kept, and starts no more. */
  signal?: AbortSignal;
  /** Called as each result comes. */
  onResult?(result: Result): void;
}

/** Runs contracts. A failed contract is a result; only bad input rejects, with a `UsageError`. */
export async function run(options: RunOptions = {}): Promise<RunReport> {
  return (await import('./commands/run/run.ts')).run(options);
}

/** Judges saved journals again. */
export async function check(journals: readonly string[]): Promise<RunReport> {
  return (await import('./commands/check/check.ts')).check(journals);
}
