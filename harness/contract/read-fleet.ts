import { UsageError } from '../model/usage-error.ts';
import type { Contract } from './contract.ts';
import { selectContracts } from './select-contracts.ts';

/** Reads the contract that `--fleet` names, of which only the role and the starting state are used. */
export function readFleet(file: string): Contract {
  const [entry, another] = selectContracts([file]).entries;
  if (entry && !another) return entry.contract;
  throw new UsageError(`--fleet: ${file} is not one contract. Give the fleet.yaml of an import.`);
}
