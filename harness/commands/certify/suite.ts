import { type Contract, type Invariant, titleOf } from '../../contract/contract.ts';
import { readContract, readInvariant } from '../../contract/read-contract.ts';
import { UsageError } from '../../model/usage-error.ts';
import type { Source } from '../../system/files/read-yaml.ts';
import { FILES, type Setup } from './report.ts';

/** All that decides what a certificate means. A bundle carries a copy, since later releases have other contracts. */
export interface Suite {
  apiVersion: 'scalesafe/v1';
  kind: 'ConformanceSuite';
  /** The documents as they were parsed. */
  contracts: unknown[];
  invariants: unknown[];
  /** By contract: the features that it needs. */
  needs: Record<string, string[]>;
  /** By profile of a built-in platform: the contracts that need no feature but the platform's own. */
  profiles: Record<string, string[]>;
}

const sourceOf = (data: unknown): Source => ({
  file: FILES.suite,
  data,
  lineOf: () => 1,
  error: (problems) => new UsageError(problems.map(({ message }) => `${FILES.suite}: ${message}`).join('\n')),
});

export interface Rules {
  /** The contracts, keyed by title. */
  contracts: Map<string, Contract>;
  invariants: Invariant[];
}

/** `set` applies to the contracts that were selected, which are the only ones that must have those parameters. */
export function rulesOf(suite: Suite, { set, filter }: Pick<Setup, 'set' | 'filter'>): Rules {
  const isSelected = (contract: Contract) => filter?.selected.includes(titleOf(contract)) ?? true;
  const contracts = suite.contracts.flatMap((data) => {
    const cases = readContract(sourceOf(data));
    return set && cases.some(isSelected) ? readContract(sourceOf(data), set) : cases;
  });
  return {
    contracts: new Map(contracts.map((contract) => [titleOf(contract), contract])),
    invariants: suite.invariants.map((data) => readInvariant(sourceOf(data))),
  };
}
