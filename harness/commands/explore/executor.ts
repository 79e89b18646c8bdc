import { contractSchema } from '../../contract/contract.ts';
import { selectContracts } from '../../contract/select-contracts.ts';
import type { Violation } from '../../judge/monitor.ts';
import type { Event } from '../../model/event.ts';
import { runContract } from '../../runner/run-contract.ts';
import { bundled } from '../../system/files/bundled.ts';
import type { Cluster } from '../../world/clusters/cluster.ts';
import type { ClockOptions } from '../../world/time/choose-clock.ts';
import { trialOf } from '../run/plan.ts';
import type { Subject } from '../run/subjects.ts';
import { type RunSummary, summarise, unableToRun } from './run-summary.ts';
import type { GeneratedContract } from './schedules/to-contract.ts';

/** How far a run goes. By default it ends at its first violation, since nothing that follows could change its verdict. */
export interface Extent {
  /** Whether it goes on to its end after a violation, so that its story tells all the damage. */
  whole?: boolean;
  /** The time at which it is given up. Such a run proves nothing, so only shrinking sets this. */
  untilMs?: number;
}

/** Runs a generated contract against the subject with this index. */
export type Executor = (subject: number, generated: GeneratedContract, extent?: Extent) => Promise<RunSummary>;

/**
 * The seed of every run. It is the default of `run`, so that a contract that `explore` writes fails again without
 * `--seed`.
 */
export const RUN_SEED = 1;

export function createExecutor(
  subjects: readonly Subject[],
  conditions: ClockOptions & { cluster: Cluster; signal?: AbortSignal },
): Executor {
  const { invariants } = selectContracts([bundled('suites/invariants')]);
  return async (subject, generated, { whole, untilMs = Number.POSITIVE_INFINITY } = {}) => {
    const contract = contractSchema.parse(generated.document);
    const trial = await trialOf(contract, invariants, subjects[subject] as Subject);
    if (trial.unsupported) return unableToRun(`A schedule cannot be run. ${trial.unsupported}`);
    const end = new AbortController();
    const interrupt = () => end.abort();
    function onEvent(event: Event, violations: readonly Violation[]) {
      if (event.time > untilMs || (!whole && violations.length > 0)) end.abort();
    }
    conditions.signal?.addEventListener('abort', interrupt);
    if (conditions.signal?.aborted) interrupt();
    try {
      const evidence = await runContract(trial, { ...conditions, seed: RUN_SEED, signal: end.signal, onEvent });
      return summarise(evidence, generated);
    } finally {
      conditions.signal?.removeEventListener('abort', interrupt);
    }
  };
}
