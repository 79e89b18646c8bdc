import { resolve } from 'node:path';
import { describeFlaws, describeInvariantFlaws } from '../../contract/flaws/describe-flaws.ts';
import { isBundledInvariant } from '../../contract/is-bundled-invariant.ts';
import type { Entry, Selection } from '../../contract/select-contracts.ts';
import { participantsOf } from '../../runner/run-contract.ts';
import { whyUnable } from '../../world/platforms/why-unable.ts';
import { flawsOf, trialOf } from '../run/plan.ts';
import { type Subject, subjectsOf } from '../run/subjects.ts';

/** What would keep the selected contracts from passing, in the words that their runs would use. */
export async function flawsIn(selection: Selection, files: readonly string[]): Promise<string[]> {
  const subjects = selection.entries.length > 0 ? await subjectsOf({}) : [];
  // Every selection holds the bundled invariants, which are searched for flaws only if they were asked for.
  const asked = new Set(files.map((file) => resolve(file)));
  const invariants = selection.invariants.filter(
    ({ name }) => !isBundledInvariant(name) || asked.has(resolve(`${selection.invariantSources.get(name)?.file}`)),
  );
  const flaws = [...describeInvariantFlaws({ ...selection, invariants }).values()].flat();
  for (const entry of selection.entries) flaws.push(...(await flawsWherever(entry, subjects)));
  return [...new Set(flaws)];
}

/** A contract that is sound on one platform has no flaw of its own, even if a run on another cannot pass. */
async function flawsWherever(entry: Entry, subjects: Subject[]): Promise<string[]> {
  const { contract, source } = entry;
  const onEach: string[][] = [];
  const obstacles: (string | undefined)[] = [];
  for (const subject of subjects.filter(({ controller }) => controller.role === contract.role)) {
    const trial = await trialOf(contract, [], subject);
    if (!trial.unsupported) onEach.push(flawsOf(trial, entry));
    obstacles.push(whyUnable(trial.platform, participantsOf(trial), contract));
  }
  if (obstacles.every(Boolean))
    return [source.error([{ path: ['name'], message: `no platform can run this. ${obstacles.join(' ')}` }]).message];
  if (onEach.length === 0) return describeFlaws(contract, source);
  return onEach.every((flaws) => flaws.length > 0) ? onEach.flat() : [];
}
