import type { Role } from '../../model/event.ts';
import { absencesOf, appliesTo } from '../../model/roles.ts';
import type { Invariant } from '../contract.ts';
import { flawsOfExpectation } from './find-flaws.ts';
import { possibleInAny } from './possible.ts';

/**
 * Why an invariant cannot judge a contract, if it cannot: it applies there, and reads a field that the role lacks. Such a
 * field would read as zero, and leaving the invariant out would pass a controller that its author meant to check.
 */
export function whyInvariantMisfits(
  invariant: Invariant,
  contract: { role: Role; alongside?: Role },
): string | undefined {
  if (!appliesTo(invariant, contract)) return undefined;
  const { fields, why } = absencesOf(contract.role);
  const read = new Set<string>();
  const whyMissing = (field: string) => void read.add(field);
  for (const expectation of invariant.expect.filter((one) => appliesTo(one, contract)))
    flawsOfExpectation(expectation, 0, { ...possibleInAny([]), whyMissing });
  const missing = fields.find((field) => read.has(field))?.split('.')[1];
  return (
    missing && `The invariant ${invariant.name} reads \`${missing}\`, but ${why}. Give it the \`roles\` that it is for.`
  );
}
