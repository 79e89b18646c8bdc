import { describe, expect, it } from 'vitest';
import { causesOf } from './run-summary.ts';
import { toContract } from './schedules/to-contract.ts';
import { learn, nextSchedule, noExperience } from './steering.ts';

const setting = { role: 'autoscaler', features: ['marks'], cheapTime: true };
const pools = [{ machines: ['idle'], min: 0, headroom: 0, strategy: 0, policy: 0, preserveMax: 0, pods: 0 }];
const triggers = [{ request: 'pool.lower', kind: 'write', entry: 0, skip: 0, weight: 16 }];

/** Chooses schedules after runs, numbered from 1, that showed these behaviours. */
function chosenAfter(runs, known = [], length = 40) {
  const experience = noExperience();
  for (const [index, behaviours] of runs.entries())
    learn(experience, { schedule: { pools, entries: [] }, family: index + 1 }, { behaviours, triggers });
  return Array.from({ length }, (_, index) => nextSchedule({ setting, experience, known }, 1, 100 + index));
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

  it('seldom repeats a known cause, but still does, since a second bug may need the same fault', () => {
    const repeats = (known) =>
      chosenAfter([['lowers']], known, 80).filter(({ schedule }) =>
        causesOf(toContract(schedule, setting).factors).includes('delay'),
      ).length;
    const avoiding = repeats([{ best: { failure: { causes: ['delay'] } }, count: 1000, spared: 0 }]);
    expect(avoiding).toBeGreaterThan(0);
    expect(avoiding).toBeLessThan(repeats([]));
  });
});
