import { contractSchema } from '../../contract/contract.ts';
import { selectContracts } from '../../contract/select-contracts.ts';
import { runContract } from '../../runner/run-contract.ts';
import { bundled } from '../../system/files/bundled.ts';
import type { Cluster } from '../../world/clusters/cluster.ts';
import type { Subject } from '../run/subjects.ts';
import { type Outcome, outcomeOf } from './outcome.ts';
import type { Script } from './spell.ts';

/** Runs a script against the subject with this index. */
export type Bench = (subject: number, script: Script) => Promise<Outcome>;

/** The default of `run`, so that a file that the explorer writes fails again with no seed given. */
export const RUN_SEED = 1;

export function createBench(
  subjects: readonly Subject[],
  conditions: { cluster: Cluster; realTime?: boolean; signal?: AbortSignal },
): Bench {
  const { invariants } = selectContracts([bundled('suites/invariants')]);
  return async (subject, script) => {
    const { platform, controller } = subjects[subject] as Subject;
    const contract = contractSchema.parse(script.document);
    const trial = { contract, invariants, platform, controllers: [controller] as const };
    return outcomeOf(await runContract(trial, { ...conditions, seed: RUN_SEED }), script);
  };
}
