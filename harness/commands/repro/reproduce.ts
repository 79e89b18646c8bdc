import { basename } from 'node:path';
import type { Contract } from '../../contract/contract.ts';
import { selectContracts } from '../../contract/select-contracts.ts';
import { UsageError } from '../../model/usage-error.ts';
import type { Result, RunReport } from '../../reports/run-report.ts';
import { loadControllerFile, presets } from '../../world/controllers/controller-file.ts';
import { selectsReference } from '../../world/controllers/reference.ts';
import { type PlannedTrial, plan } from '../run/plan.ts';
import type { RunOptions } from '../run/run-options.ts';
import { runTrials } from '../run/run-trials.ts';
import { onFleet } from './on-fleet.ts';

export interface ReproOptions extends RunOptions {
  /** Binaries to run side by side. */
  compare?: string[];
  /** A contract whose pools lend the incident their settings. */
  fleet?: string;
}

export interface Reproduction {
  incident: Contract;
  report: RunReport;
  /** The options that it was run with, the controller or defect that was chosen for it included. */
  chosen: ReproOptions;
}

type Answer = 'reproduced' | 'not reproduced' | 'cannot tell';

/** Runs one incident. With no controller named, it runs on the reference with the incident's own defect. */
export async function reproduce(name: string, options: ReproOptions): Promise<Reproduction> {
  const named = selectContracts([name], options.set);
  const selection = options.fleet === undefined ? named : onFleet(named, options.fleet);
  const [entry] = selection.entries;
  const incident = entry?.contract;
  if (!incident || selection.entries.some(({ contract }) => contract.name !== incident.name)) {
    throw new UsageError(
      `"${name}" is not one incident. \`scalesafe list incidents\` and \`list findings\` show them.`,
    );
  }
  const binaries = options.compare && [...(options.binary ? [options.binary] : []), ...options.compare];
  const chosen = { ...options, ...subjectFor(incident, options), contracts: [name] };
  const trials: PlannedTrial[] = binaries ? [] : await plan(chosen, selection);
  for (const [index, binary] of (binaries ?? []).entries()) {
    const variant = { binary, label: `${index + 1}-${basename(binary).replace(/[^\w.-]/g, '_')}` };
    for (const {
      controllers: [controller, ...others],
      ...trial
    } of await plan({ ...chosen, binary }, selection)) {
      trials.push({
        ...trial,
        variant,
        controllers: [{ ...controller, name: `${controller.name} (${binary})` }, ...others],
      });
    }
  }
  const isSought = (result: Result) => answerOf(incident, result) === 'reproduced';
  const report = await runTrials(trials, chosen, { warnings: selection.warnings, isSought });
  if (options.fleet === undefined) return { incident, report, chosen };
  // `--save` writes the returned incident, so it must have the settings of a pool on which it was reproduced.
  const shown = report.results.find(isSought);
  return {
    incident: selection.entries.find(({ contract }) => contract.case === shown?.case)?.contract ?? incident,
    report,
    chosen,
  };
}

function subjectFor({ name, role, incident, catches: [known] }: Contract, options: ReproOptions): RunOptions {
  const { controller, binary, image, compare, defect } = options as ReproOptions & { image?: string };
  // Only a preset counts, since a file that somebody else wrote must not choose a command to be run.
  const seenWith = [...presets().keys()].find((one) => one === incident?.controller);
  const platform = options.platform ?? (seenWith && loadControllerFile(seenWith).platform) ?? known?.platforms[0];
  if (controller) return selectsReference(controller) ? { platform } : {};
  if (!binary && !image && !compare) {
    if (defect || known || !incident?.controller) return { platform, defect: defect ?? known?.defect };
    throw new UsageError(
      `${name} was seen in ${incident.affected}, and no defect of the reference shows it. Add --binary or --image.`,
    );
  }
  const preset = [...(seenWith ? [seenWith] : []), ...presets().keys()].find((one) => {
    const file = loadControllerFile(one);
    return file.role === role && file.platform !== undefined && file.platform === platform;
  });
  if (preset) return { controller: preset };
  throw new UsageError(`No preset fits ${name}. Add --controller, with a preset or a Controller file.`);
}

/** What must be broken for a failure to be this incident: its own expectations, or the invariant that it names. */
export function signsOf({ expect, incident }: Contract): string[] {
  return [...(expect.length > 0 ? ['contract'] : []), ...(incident?.breaks ? [incident.breaks] : [])];
}

/** Says whether a result reproduces the incident. A failure for another reason tells nothing about it. */
export function answerOf(incident: Contract, { verdict, broken = [] }: Pick<Result, 'verdict' | 'broken'>): Answer {
  if (verdict === 'pass') return 'not reproduced';
  return verdict === 'fail' && signsOf(incident).every((sign) => broken.includes(sign)) ? 'reproduced' : 'cannot tell';
}

/** In how many of its runs a result reproduced the incident, as in "2 of 5 runs". */
export function rateOf(incident: Contract, result: Result): string {
  const { repeats = [result] } = result;
  const shown = repeats.filter(
    ({ verdict, broken = result.broken }) => answerOf(incident, { verdict, broken }) === 'reproduced',
  );
  return `${shown.length} of ${repeats.length} run${repeats.length === 1 ? '' : 's'}`;
}

export function reproExitCode(incident: Contract, { results, notRun }: RunReport): number {
  const answers = results.map((result) => answerOf(incident, result));
  return answers.includes('reproduced') ? 1 : answers.includes('cannot tell') || notRun ? 3 : 0;
}
