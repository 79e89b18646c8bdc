import { contractSchema } from '../../contract/contract.ts';
import { selectContracts } from '../../contract/select-contracts.ts';
import { runContract } from '../../runner/run-contract.ts';
import { bundled } from '../../system/files/bundled.ts';
import type { Cluster } from '../../world/clusters/cluster.ts';
import type { ClockOptions } from '../../world/time/choose-clock.ts';
import type { Subject } from '../run/subjects.ts';
import { type RunSummary, summarise } from './run-summary.ts';
import type { GeneratedContract } from './to-contract.ts';

/** Runs a generated contract against the subject with this index. */
export type Executor = (subject: number, generated: GeneratedContract) => Promise<RunSummary>;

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
  return async (subject, generated) => {
    const { platform, controller } = subjects[subject] as Subject;
    const contract = contractSchema.parse(generated.document);
    const trial = { contract, invariants, platform, controllers: [controller] as const };
    return summarise(await runContract(trial, { ...conditions, seed: RUN_SEED }), generated);
  };
}
