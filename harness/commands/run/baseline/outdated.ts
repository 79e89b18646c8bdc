import { dirname, resolve } from 'node:path';
import { BUNDLED } from '../../../contract/bundled-contracts.ts';
import { titleOf } from '../../../contract/contract.ts';
import { readContract } from '../../../contract/read-contract.ts';
import { kindOf, selectContracts } from '../../../contract/select-contracts.ts';
import { UsageError } from '../../../model/usage-error.ts';
import { type Result, titleOfResult } from '../../../reports/run-report.ts';
import { readYaml } from '../../../system/files/read-yaml.ts';
import type { PlannedTrial } from '../plan.ts';
import { type Baseline, type KnownEntry, keyOf } from './baseline.ts';

export interface Outdated {
  /** The entry's index in the baseline's `known` list. */
  index: number;
  message: string;
}

/**
 * Finds the baseline entries that no run of this controller could ever match. An entry that the current selection
 * merely leaves out is not stale, so that a baseline can be used with part of a suite.
 */
export function staleEntries(
  { known, source }: Baseline,
  trials: readonly PlannedTrial[],
  platformFilter?: string,
): Outdated[] {
  // An entry for other replicas or another controller alongside is not stale, because other flags would match it.
  const placeOf = ({ contract, case: name, platform }: Pick<KnownEntry, 'contract' | 'case' | 'platform'>) =>
    keyOf({ contract, case: name, platform });
  const planned = new Set(
    trials.map(({ contract, platform }) => placeOf({ ...contract, contract: contract.name, platform: platform.name })),
  );
  const selected = new Set(trials.map(({ contract }) => titleOf(contract)));
  const only = trials.find(({ controllers }) => !controllers[0].isReference)?.controllers[0];

  function whyStale(entry: KnownEntry): string | undefined {
    if (planned.has(placeOf(entry))) return undefined;
    const elsewhere = only ? entry.platform !== only.platform : !platformFilter && selected.has(titleOfResult(entry));
    if (elsewhere) return 'the controller does not run it on that platform';
    const contract = find(entry, entry.file && resolve(dirname(source.file), entry.file));
    if (!contract) return 'there is no such contract or case';
    return only && contract.role !== only.role ? `it is for the role ${contract.role}` : undefined;
  }

  return known.flatMap((entry, index) => {
    const cause = whyStale(entry);
    return cause ? [{ index, message: `${keyOf(entry)} is stale: ${cause}` }] : [];
  });
}

/** Finds the baseline entries that are no longer needed, because their contract now passes or is unsupported. */
export function healedEntries({ known }: Baseline, results: readonly Result[]): Outdated[] {
  const verdicts = new Map(results.map((result) => [keyOf(result), result.verdict]));
  return known.flatMap((entry, index) => {
    const verdict = verdicts.get(keyOf(entry));
    const news = verdict === 'pass' ? 'now passes' : verdict === 'unsupported' && 'is stale: it is unsupported';
    return news ? [{ index, message: `${keyOf(entry)} ${news}` }] : [];
  });
}

export function describeOutdated({ source }: Baseline, outdated: Outdated[]): string[] {
  const fix = 'Remove the entry, or run with --update-baseline.';
  return outdated
    .map(({ index, message }) => `${source.file}:${source.lineOf(['known', index])}: ${message}. ${fix}`)
    .sort();
}

function find(entry: KnownEntry, file: string | undefined) {
  try {
    const contracts = file
      ? contractsIn(file)
      : selectContracts([BUNDLED + entry.contract]).entries.map(({ contract }) => contract);
    return contracts.find((contract) => contract.name === entry.contract && contract.case === entry.case);
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

/** Reads the file by itself, because a selection would also demand the invariants that its contracts leave out. */
const contractsIn = (file: string) =>
  readYaml(file)
    .filter((source) => ['Contract', 'Incident'].includes(kindOf(source)))
    .flatMap((source) => readContract(source));
