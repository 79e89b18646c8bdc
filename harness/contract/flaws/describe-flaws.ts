import type { Problem, Source } from '../../system/files/read-yaml.ts';
import type { Contract, RoleEntry } from '../contract.ts';
import { inRole } from '../in-role.ts';
import type { Selection } from '../select-contracts.ts';
import { flawsOfContract, flawsOfInvariant } from './find-flaws.ts';
import type { Place } from './possible.ts';

/** One line for each problem, with its file and line, as an error in that file would have. */
const linesOf = (source: Source, problems: Problem[]): string[] =>
  problems.length > 0 ? source.error(problems).message.split('\n') : [];

/** The flaws of a contract that was read from this document, on one platform or, without `place`, on all. */
export function describeFlaws(contract: Contract, source: Source, place?: Place): string[] {
  const entry = (source.data as { roles?: Record<string, RoleEntry> }).roles?.[contract.role];
  const document = entry ? inRole(source, contract.role, entry) : source;
  const { steps } = document.data as Pick<Contract, 'steps'>;
  const everywhere = flawsOfContract(contract, steps);
  const flaws = everywhere.length > 0 || !place ? everywhere : flawsOfContract(contract, steps, place);
  return linesOf(document, flaws);
}

/** The flaws of each selected invariant, by its name. */
export function describeInvariantFlaws({ entries, invariants, invariantSources }: Selection): Map<string, string[]> {
  const contracts = entries.map(({ contract }) => contract);
  return new Map(
    invariants.map((invariant) => [
      invariant.name,
      linesOf(invariantSources.get(invariant.name) as Source, flawsOfInvariant(invariant, contracts)),
    ]),
  );
}
