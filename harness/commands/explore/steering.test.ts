import { describe, expect, it } from 'vitest';
import { causesOf } from './run-summary.ts';
import { toContract } from './schedules/to-contract.ts';
import { learn, nextSchedule, noExperience } from './steering.ts';

const setting = { role: 'autoscaler', features: ['marks'], cheapTime: true };
const pools = [{ machines: ['idle'], min: 0, headroom: 0, strategy: 0, policy: 0, preserveMax: 0, pods: 0 }];
const lowering = (skip) => ({ request: 'pool.lower', kind: 'write', entry: 0, skip, weight: 16 });
const faultsOf = ({ schedule }) => schedule.entries.filter((entry) => 'fault' in entry);

/** Chooses schedules after runs, numbered from 1, that showed these behaviours. */
function chosenAfter(runs, { known = [], triggers = [lowering(0)], count = 40, fires } = {}) {
  const experience = noExperience();
  for (const [index, behaviours] of runs.entries())
    learn(experience, { schedule: { pools, entries: [] }, family: index + 1 }, { behaviours, triggers, fired: [] });
  return Array.from({ length: count }, (_, index) => {
    const choice = nextSchedule({ setting, experience, known }, 1, 100 + index);
    const fired = faultsOf(choice)
      .map(({ fault }) => fault)
      .filter(fires ?? (() => true));
    learn(experience, choice, { behaviours: [], triggers: [], fired });
    return choice;
  });
}

describe('steering', () => {
  it('varies only schedules that showed something new, and the rarest most', () => {
    const chosen = chosenAfter([['common'], ...Array(8).fill(['common']), ['rare', 'rarer']]);
    const variantsOf = (run) => chosen.filter(({ family }) => family === run).length;
    expect(variantsOf(2)).toBe(0);
    expect(variantsOf(1)).toBeGreaterThan(0);
    expect(variantsOf(10)).toBeGreaterThan(variantsOf(1));
    expect(variantsOf(1) + variantsOf(10)).toBeLessThan(chosen.length);
  });

  it('tries every kind of fault at a write before it repeats any but a race', () => {
    const tried = chosenAfter([['lowers']])
      .flatMap(faultsOf)
      .map(({ fault }) => fault)
      .filter((fault) => !fault.startsWith('late-'));
    expect(new Set(tried.slice(0, 9)).size).toBe(9);
  });

  it('tries a fault again sooner if it did not fire', () => {
    const tries = (fires) =>
      chosenAfter([['lowers']], { fires })
        .flatMap(faultsOf)
        .filter(({ fault }) => fault === 'lost-reply').length;
    expect(tries((fault) => fault !== 'lost-reply')).toBeGreaterThan(tries(() => true));
  });

  it('arms several faults in one run, each counting requests from the one before, and a crash only first', () => {
    const variants = chosenAfter([['lowers']], { triggers: [0, 1, 2].map(lowering), count: 16 }).map(faultsOf);
    const full = variants.filter((faults) => faults.length === 3);
    expect(full).not.toEqual([]);
    expect(full.flat().filter(({ skip }) => skip > 0)).toEqual([]);
    expect(variants.flatMap((faults) => faults.slice(1)).filter(({ fault }) => fault.startsWith('crash'))).toEqual([]);
  });

  it('seldom repeats a known cause, but still does, since a second bug may need the same fault', () => {
    const repeats = (known) =>
      chosenAfter([['lowers']], { known, count: 60 }).filter(({ schedule }) =>
        causesOf(toContract(schedule, setting).factors).includes('delay'),
      ).length;
    const avoiding = repeats([{ best: { failure: { causes: ['delay'] } }, count: 1000, spared: 0 }]);
    expect(avoiding).toBeGreaterThan(0);
    expect(avoiding).toBeLessThan(repeats([]));
  });
});
