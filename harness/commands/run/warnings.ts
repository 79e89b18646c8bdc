import { readCatalogue } from '../../contract/bundled-contracts.ts';
import type { Selection } from '../../contract/select-contracts.ts';
import type { PlannedTrial, PlanOptions } from './plan.ts';

/** Says what of a selection will not be run, and what may be mistaken for a bundled contract. */
export function warningsAbout(
  { entries, warnings }: Selection,
  trials: readonly PlannedTrial[],
  { level }: PlanOptions,
): string[] {
  const planned = new Set(trials.map(({ contract }) => contract.name));
  const { names } = readCatalogue();
  const unplanned = entries
    .filter(({ contract, isNamed }) => isNamed && !planned.has(contract.name))
    .map(({ contract: { name, role, level: own } }) =>
      own === (level ?? own)
        ? `${name} was left out, because it is for the role ${role}, which the controller does not play in this run.`
        : `${name} was left out, because its level is ${own}.`,
    );
  const namesakes = entries
    .filter(
      ({ contract: { name, kind }, isBundled }) =>
        !isBundled && kind === 'Contract' && name.includes('/') && names.includes(name),
    )
    .map(
      ({ contract, source }) =>
        `${source.file} was run in place of the bundled ${contract.name}. If their rules differ, rename it: \`check\` passes no such journal.`,
    );
  return [...new Set([...warnings, ...unplanned, ...namesakes])];
}
