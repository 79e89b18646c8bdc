import { createHash } from 'node:crypto';
import fc from 'fast-check';
import type { Cause } from './findings/causes.ts';
import { causesOf, type RunSummary } from './run-summary.ts';
import { scenarios, weighted } from './schedules/arbitraries.ts';
import type { Schedule } from './schedules/schedule.ts';
import type { Setting } from './schedules/setting.ts';
import { type GeneratedContract, toContract } from './schedules/to-contract.ts';
import { type Trigger, variants } from './schedules/variants.ts';

export interface Choice {
  schedule: Schedule;
  /** The number of the run whose scenario it is, or descends from. */
  family: number;
}

/** A schedule that passed and showed new behaviour, and is therefore varied further. */
interface Parent extends Choice {
  triggers: Trigger[];
  behaviours: string[];
}

/** What the search has learnt about one subject. */
export interface Experience {
  /** In how many runs each behaviour was seen. */
  seen: Record<string, number>;
  /** In how many schedules each factor, and each pair of factors, was tried. */
  tried: Record<string, number>;
  /** How many variants each family has had. */
  variants: Record<number, number>;
  parents: Parent[];
}

export const noExperience = (): Experience => ({ seen: {}, tried: {}, variants: {}, parents: [] });

const MAX_PARENTS = 200;
/** A longer schedule is not varied, since runs and shrinking would cost ever more. */
const MAX_ENTRIES = 12;
/** One schedule in this many starts afresh, so that the search is not confined to the fleets of its first runs. */
const FRESH_EVERY = 4;
/** How many schedules are generated for each one that is run. Generating costs far less than running. */
const CANDIDATES = 6;
/** One choice in this many avoids no known cause, since a second bug may need the same faults as the first. */
const HEEDLESS_EVERY = 5;

/** Hashes its parts, because fast-check generates similar first values from seeds that are close. */
const mix = (...parts: unknown[]) => createHash('sha256').update(parts.join('/')).digest().readInt32BE();

export const sample = <T>(source: fc.Arbitrary<T>, numRuns: number, ...seed: unknown[]): T[] =>
  fc.sample(source, { seed: mix(...seed), numRuns, unbiased: true });

/**
 * A parent is promising if few runs behave as it does, and less so the longer it is. The variants of its whole family
 * count against it, since nearly every new fault shows something new, and one scenario would soon take all the runs.
 */
function promiseOf({ schedule, family, behaviours }: Parent, { seen, variants }: Experience): number {
  const rarity = behaviours.reduce((total, behaviour) => total + 1 / (seen[behaviour] ?? 1), 0);
  return rarity / (1 + (variants[family] ?? 0)) ** 2 / Math.sqrt(1 + schedule.entries.length);
}

export function learn(
  experience: Experience,
  { schedule, family }: Choice,
  { behaviours, triggers }: RunSummary,
): void {
  const { seen, parents } = experience;
  const isNew = behaviours.some((behaviour) => !seen[behaviour]);
  for (const behaviour of behaviours) seen[behaviour] = (seen[behaviour] ?? 0) + 1;
  if (!isNew || schedule.entries.length > MAX_ENTRIES) return;
  parents.push({ schedule, family, triggers, behaviours });
  if (parents.length <= MAX_PARENTS) return;
  parents.sort((a, b) => promiseOf(b, experience) - promiseOf(a, experience)).pop();
}

/** Each factor by itself, and with the one before it. */
function combinationsOf({ factors }: GeneratedContract): string[] {
  const labels = factors.map(({ label }) => label);
  return [...new Set([...labels, ...labels.slice(1).map((label, index) => `${labels[index]}, ${label}`)])];
}

/** The chance that a schedule does not merely fail for a known cause again, going by the runs so far. */
function chanceOfNews({ factors }: GeneratedContract, known: readonly Cause[]): number {
  const armed = causesOf(factors);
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

/**
 * Chooses the next schedule: a fresh scenario, or a variant of a promising parent. Of several candidates it takes the
 * one that adds what has been tried least, and that is least likely to end in a known finding.
 */
export function nextSchedule({ setting, experience, known }: Situation, seed: number, run: number): Choice {
  const { parents, tried } = experience;
  const [dice] = sample(fc.nat(FRESH_EVERY - 1), 1, 'fresh', seed, run);
  const [heed] = sample(fc.nat(HEEDLESS_EVERY - 1), 1, 'heedless', seed, run);
  const avoided = heed === 0 ? [] : known;
  const promises = parents.map((one) => promiseOf(one, experience));
  const most = Math.max(...promises);
  const odds = parents.map((one, index): [Parent, number] => [one, Math.ceil((1e4 * (promises[index] ?? 0)) / most)]);
  const [parent] = dice === 0 || parents.length === 0 ? [] : sample(weighted(odds), 1, 'parent', seed, run);
  const source = parent ? variants(parent.schedule, parent.triggers, setting) : scenarios(setting);
  const inherited = parent ? combinationsOf(toContract(parent.schedule, setting)) : [];

  const candidates = sample(source, CANDIDATES, seed, run).map((schedule) => {
    const generated = toContract(schedule, setting);
    const added = combinationsOf(generated).filter((one) => !inherited.includes(one));
    const novelty = added.reduce((total, one) => total + 1 / (1 + (tried[one] ?? 0)), 0) / Math.max(1, added.length);
    return { schedule, added, worth: novelty * chanceOfNews(generated, avoided) ** 2 };
  });
  const chosen = candidates.reduce((best, one) => (one.worth > best.worth ? one : best));
  for (const one of chosen.added) tried[one] = (tried[one] ?? 0) + 1;
  if (parent) experience.variants[parent.family] = (experience.variants[parent.family] ?? 0) + 1;
  return { schedule: chosen.schedule, family: parent?.family ?? run };
}
