import type { Contract, Invariant, Parameters } from '../../contract/contract.ts';
import { changesLimits, featuresNeededBy, replicasNeededBy } from '../../contract/features-needed.ts';
import { describeFlaws, describeInvariantFlaws } from '../../contract/flaws/describe-flaws.ts';
import { whyInvariantMisfits } from '../../contract/flaws/misfit.ts';
import { isBundledInvariant } from '../../contract/is-bundled-invariant.ts';
import { type Entry, selectContracts } from '../../contract/select-contracts.ts';
import { ROLES } from '../../model/event.ts';
import { UsageError } from '../../model/usage-error.ts';
import type { Stack } from '../../reports/run-report.ts';
import { participantsOf, type Trial } from '../../runner/run-contract.ts';
import { REFERENCE_PLATFORMS, referenceController } from '../../world/controllers/reference.ts';
import { whyUnable } from '../../world/platforms/why-unable.ts';
import { type Subject, type SubjectOptions, subjectsOf } from './subjects.ts';

export interface PlanOptions extends SubjectOptions {
  /** Suites, contracts, files and folders. Default: every bundled suite. */
  contracts?: readonly string[];
  /** Only the contracts of this level. */
  level?: Contract['level'];
  /** Values for the contracts' parameters. */
  set?: Parameters;
}

export interface PlannedTrial extends Trial {
  entry: Entry;
  /** Set where one contract is run with several binaries. */
  variant?: { binary: string; label: string };
  /** What the flags have added to the processes that the contract itself calls for. */
  stack?: Stack;
  /** The reason why this trial cannot be run. It is absent if the trial can be run. */
  unsupported?: string;
}

/** Pairs each selected contract with each subject of its role. Bad input is reported here, before anything starts. */
export async function plan(
  options: PlanOptions,
  selection = selectContracts(options.contracts ?? [], options.set),
): Promise<PlannedTrial[]> {
  const entries = selection.entries.filter(({ contract }) => contract.level === (options.level ?? contract.level));
  const roles = ROLES.filter((role) => entries.some(({ contract }) => contract.role === role));
  const subjects = await subjectsOf(options, roles);
  // The bundled invariants have no flaws, and looking for them would slow the start of every run.
  const own = selection.invariants.filter(({ name }) => !isBundledInvariant(name));
  const invariantFlaws = [...describeInvariantFlaws({ ...selection, invariants: own })];
  const trials: PlannedTrial[] = [];
  for (const entry of entries) {
    for (const subject of subjects.filter(({ controller }) => controller.role === entry.contract.role)) {
      const trial = await trialOf(entry.contract, selection.invariants, subject);
      const inherited = invariantFlaws.flatMap(([name, lines]) =>
        Object.hasOwn(entry.contract.without, name) ? [] : lines,
      );
      trials.push({ ...trial, entry, flaws: trial.unsupported ? [] : [...flawsOf(trial, entry), ...inherited] });
    }
  }
  if (trials.length > 0) return trials;
  const level = options.level ? ` of level ${options.level}` : '';
  const cause =
    entries.length === 0
      ? `the selection holds no contract${level}`
      : `the selected contracts are for the role ${roles.join(' and ')}, which this controller does not play${options.platform ? ` on ${options.platform}` : ''}`;
  throw new UsageError(`There is nothing to run: ${cause}. \`scalesafe list\` shows the contracts.`);
}

/** The flaws of a trial's contract on its platform. */
export function flawsOf(trial: Trial, { source }: Pick<Entry, 'source'>): string[] {
  const { contract, platform } = trial;
  const absences = platform.lacks?.(participantsOf(trial));
  // An expectation about the other role can fail if the user has put a controller in it.
  const alongside = contract.alongside ?? trial.controllers[1]?.role;
  return describeFlaws({ ...contract, alongside }, source, absences && { ...absences, name: platform.name });
}

export async function trialOf(
  contract: Contract,
  invariants: Invariant[],
  { controller, platform, alongside, replicas: asked }: Subject,
): Promise<Omit<PlannedTrial, 'entry'>> {
  const { alongside: role } = contract;
  const needed = replicasNeededBy(contract);
  const replicas = asked ?? needed;
  const trial: Omit<PlannedTrial, 'entry'> = {
    ...{ contract, invariants, platform, controllers: [controller, ...(alongside ? [alongside] : [])] },
    ...(replicas > 1 && { replicas }),
    stack: { ...(alongside && { alongside: alongside.name }), ...(replicas > needed && { replicas }) },
  };
  if (replicas < needed)
    return { ...trial, unsupported: `It needs ${needed} replicas, and --replicas is ${replicas}.` };
  const [misfit] = invariants
    .filter(({ name }) => !isBundledInvariant(name) && !Object.hasOwn(contract.without, name))
    .flatMap((invariant) => whyInvariantMisfits(invariant, contract) ?? []);
  if (misfit) return { ...trial, unsupported: misfit };
  if (controller.limitsFromFlags && changesLimits(contract)) {
    const fix = 'Have it discover them from the platform.';
    return {
      ...trial,
      unsupported: `It changes the limits of a pool, and the controller takes them from its arguments. ${fix}`,
    };
  }
  if (role && role !== alongside?.role) {
    if (!platform.roles.includes(role) || !REFERENCE_PLATFORMS[role].includes(platform.name)) {
      return { ...trial, unsupported: `It needs the reference ${role} alongside, and ${platform.name} has none.` };
    }
    trial.controllers = [...trial.controllers, await referenceController({ role, platform: platform.name })];
  }
  // Only the features of the platform and of the controller under test count, not those of one alongside.
  const declared = [...platform.features(participantsOf(trial)), ...controller.features];
  const missing = featuresNeededBy(contract).filter((feature) => !declared.includes(feature));
  const unsupported =
    missing.length > 0
      ? `It needs the feature ${missing.join(' and ')}.`
      : whyUnable(platform, participantsOf(trial), contract);
  return unsupported ? { ...trial, unsupported } : trial;
}
