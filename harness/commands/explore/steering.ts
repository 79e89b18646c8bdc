import fc from 'fast-check';
import { aimsFor, type Tried, targetOf } from './aims.ts';
import type { Cause } from './findings/causes.ts';
import { causesOf, type RunSummary } from './run-summary.ts';
import { draw, sample } from './sample.ts';
import { weighted } from './schedules/arbitraries.ts';
import { pick } from './schedules/operation-kind.ts';
import { lengthened, scenarios } from './schedules/scenarios.ts';
import type { Schedule } from './schedules/schedule.ts';
import type { Setting } from './schedules/setting.ts';
import { type GeneratedContract, toContract } from './schedules/to-contract.ts';
import { siteOf, type Trigger } from './schedules/triggers.ts';
import { withFaults } from './schedules/variants.ts';

export interface Choice {
  schedule: Schedule;
  /** The number of the run whose scenario it is, or descends from. */
  family: number;
  /** What its request faults count as in `tried`, by their names. */
  targets?: [fault: string, target: string][];
}

/** A schedule that passed and showed new behaviour, and is therefore varied further. */
interface Parent extends Choice {
  triggers: Trigger[];
  behaviours: string[];
  /** How long its run was on the controller's clock, which is what a run costs. */
  minutes: number;
}

/** What the search has learnt about one subject. */
export interface Experience {
  /** In how many runs each behaviour was seen. */
  seen: Record<string, number>;
  /** How often each combination of operations, and each fault at each site, was tried. */
  tried: Tried;
  /** How many variants each family has had. */
  variants: Record<number, number>;
  /** How many schedules have been chosen. */
  choices: number;
  parents: Parent[];
}

export const noExperience = (): Experience => ({ seen: {}, tried: {}, variants: {}, choices: 0, parents: [] });

const MAX_PARENTS = 200;
/** A longer schedule is not varied, since runs and shrinking would cost ever more. */
const MAX_ENTRIES = 18;
/**
 * How often each way to make a schedule is taken. Fresh scenarios keep the search from being confined to the fleets of
 * its first runs. A machine controller has fewer races and more operations, so more of its runs go to operations.
 */
const movesFor = ({ role }: Setting) =>
  role === 'machine-controller'
    ? (['fresh', 'faults', 'fresh', 'longer', 'faults'] as const)
    : (['faults', 'fresh', 'faults', 'faults', 'fresh', 'faults', 'fresh', 'longer'] as const);
/** How many schedules are generated for each one that is run. Generating costs far less than running. */
const CANDIDATES = 6;
/** One choice in this many avoids no known cause, since a second bug may need the same faults as the first. */
const HEEDLESS_EVERY = 5;
/** What a fault that did not fire counts as. It is not nothing, or one that can never fire would be tried for ever. */
const UNFIRED = 0.3;

/**
 * A parent is promising if few runs behave as it does, and less so the more it costs. The variants of its whole family
 * count against it, since nearly every new fault shows something new, and one scenario would soon take all the runs.
 */
function promiseOf({ family, behaviours, minutes }: Parent, { seen, variants }: Experience): number {
  const rarity = behaviours.reduce((total, behaviour) => total + 1 / (seen[behaviour] ?? 1), 0);
  return rarity / (1 + (variants[family] ?? 0)) ** 2 / (1 + minutes);
}

export function learn(experience: Experience, choice: Choice, summary: RunSummary): void {
  const { seen, tried, parents } = experience;
  const { schedule, family, targets = [] } = choice;
  const { behaviours, triggers, fired, minutes = 0 } = summary;
  for (const [fault, target] of targets) if (!fired.includes(fault)) tried[target] = (tried[target] ?? 1) - 1 + UNFIRED;
  const isNew = behaviours.some((behaviour) => !seen[behaviour]);
  for (const behaviour of behaviours) seen[behaviour] = (seen[behaviour] ?? 0) + 1;
  if (!isNew || schedule.entries.length > MAX_ENTRIES) return;
  // No fault can be put between the steps of another.
  const reachable = triggers.filter(({ entry }) => !('fault' in (schedule.entries[entry] ?? {})));
  parents.push({ schedule, family, triggers: reachable, behaviours, minutes });
  if (parents.length <= MAX_PARENTS) return;
  parents.sort((a, b) => promiseOf(b, experience) - promiseOf(a, experience)).pop();
}

/**
 * What a schedule tries: each factor by itself and with the one before it, and each fault of the platform in each of
 * its forms and with each feature that the contract requires.
 */
function combinationsOf({ factors, document }: GeneratedContract): string[] {
  const labels = factors.map(({ label }) => label);
  const faults = factors.filter(({ fault, kind, label }) => fault && kind === label);
  return [
    ...new Set([
      ...labels,
      ...labels.slice(1).map((label, index) => `${labels[index]}, ${label}`),
      ...faults.map(({ step = 0 }) => JSON.stringify(document.steps[step])),
      ...faults.flatMap(({ label }) => document.requires?.map((feature) => `${label} with ${feature}`) ?? []),
    ]),
  ];
}

/** The chance that a schedule with these causes does not merely fail as a known one did, going by the runs so far. */
function chanceOfNews(armed: readonly string[], known: readonly Cause[]): number {
  return known
    .filter(({ best }) => best.failure.causes.length > 0 && best.failure.causes.every((one) => armed.includes(one)))
    .reduce((chance, { count, spared }) => (chance * (spared + 0.5)) / (spared + count + 0.5), 1);
}

interface Situation {
  setting: Setting;
  experience: Experience;
  /** The causes that have been found for this subject. */
  known: readonly Cause[];
}

function drawParent(parents: Parent[], experience: Experience, dice: unknown[]): Parent | undefined {
  const promises = parents.map((one) => promiseOf(one, experience));
  const most = Math.max(...promises);
  const odds = parents.map((one, index): [Parent, number] => [one, Math.ceil((1e4 * (promises[index] ?? 0)) / most)]);
  return parents.length > 0 ? draw(weighted(odds), 'parent', ...dice) : undefined;
}

/** Of several candidates, takes the one that adds the most that has seldom been tried, and is least likely to be known. */
function mostNovel(source: fc.Arbitrary<Schedule>, parent: Parent | undefined, situation: Situation, dice: unknown[]) {
  const { setting, experience, known } = situation;
  const { tried } = experience;
  const inherited = parent ? combinationsOf(toContract(parent.schedule, setting)) : [];
  const candidates = sample(source, CANDIDATES, ...dice).map((schedule) => {
    const generated = toContract(schedule, setting);
    const added = combinationsOf(generated).filter((one) => !inherited.includes(one));
    const novelty = added.reduce((total, one) => total + 1 / (1 + (tried[one] ?? 0)), 0);
    const news = chanceOfNews(causesOf(generated.factors), known);
    return { schedule, added, worth: (novelty / Math.sqrt(1 + added.length)) * news ** 2 };
  });
  const chosen = candidates.reduce((best, one) => (one.worth > best.worth ? one : best));
  for (const one of chosen.added) tried[one] = (tried[one] ?? 0) + 1;
  return chosen.schedule;
}

/** Takes the fault that is most due at any site seen so far, a parent with that site, and what else is due in its run. */
function faultedVariant({ setting, experience, known }: Situation, dice: unknown[]): Choice | undefined {
  const { parents, tried } = experience;
  const aiming = { setting, tried, dice, chanceOfNews: (cause: string) => chanceOfNews([cause], known) };
  const [first] = aimsFor(
    parents.flatMap(({ triggers }) => triggers),
    aiming,
    1,
  );
  if (!first) return undefined;
  const site = siteOf(first.trigger);
  const able = parents.filter(({ triggers }) => triggers.some((one) => siteOf(one) === site));
  const { schedule: base, family, triggers } = drawParent(able, experience, dice) as Parent;
  // On a real clock a fault that waits in vain for its request costs minutes, and faults can rob each other of theirs.
  const aims = aimsFor(triggers, aiming, setting.cheapTime ? 3 : 1);
  const { schedule, added } = draw(withFaults(base, aims, triggers, setting), ...dice);
  const { factors, starts } = toContract(schedule, setting);
  const targets = added.map(({ aim, entry }): [string, string] => {
    const start = starts[schedule.entries.indexOf(entry)] ?? 0;
    return [`${factors.find(({ step = -1 }) => step >= start)?.fault}`, targetOf(aim)];
  });
  for (const [, target] of targets) tried[target] = (tried[target] ?? 0) + 1;
  return { schedule, family, targets };
}

/** Chooses the next schedule: a fresh scenario, or a promising parent with request faults or more operations. */
export function nextSchedule({ setting, experience, known }: Situation, seed: number, run: number): Choice {
  const dice = [seed, run];
  const turn = experience.choices++;
  const isHeedless = draw(fc.nat(HEEDLESS_EVERY - 1), 'heedless', ...dice) === 0;
  const situation = { setting, experience, known: isHeedless ? [] : known };
  const move = pick(movesFor(setting), turn);
  const parent = move === 'longer' ? drawParent(experience.parents, experience, dice) : undefined;
  const source = () => (parent ? lengthened(parent.schedule, setting) : scenarios(setting));
  const choice = (move === 'faults' && faultedVariant(situation, dice)) || {
    schedule: mostNovel(source(), parent, situation, dice),
    family: parent?.family ?? run,
  };
  if (choice.family !== run) experience.variants[choice.family] = (experience.variants[choice.family] ?? 0) + 1;
  return choice;
}

export const STEERING = { learn, nextSchedule };
export type Steering = typeof STEERING;
