import { describe, expect, it } from 'vitest';
import { findCauses } from './find-causes.ts';

function lead(firstRun, acts, mishaps = [], invariant = 'floor') {
  return {
    subject: 0,
    count: 1,
    firstRun,
    schedule: { pools: [], moves: [] },
    script: { document: { steps: [...acts, ...mishaps] } },
    failure: { invariant, because: invariant, ingredients: [...acts, ...mishaps], mishaps },
  };
}

const unshrunk = async (one) => one;
const summaries = (causes) => causes.map(({ failure, count, firstRun }) => [failure.ingredients, count, firstRun]);

describe('findCauses', () => {
  it('counts a failure with the cause that it contains, and does not shrink it', async () => {
    const shrunk = [];
    const causes = await findCauses([lead(9, ['stall']), lead(4, ['stall', 'demand'])], async (one) => {
      shrunk.push(one.firstRun);
      return one;
    });
    expect(summaries(causes)).toEqual([[['stall'], 2, 4]]);
    expect(shrunk).toEqual([9]);
  });

  it('keeps apart failures of different invariants', async () => {
    expect(await findCauses([lead(1, ['stall']), lead(2, ['stall'], [], 'ceiling')], unshrunk)).toHaveLength(2);
  });

  it('does not let a cause that needs nothing hide one that needs a mishap', async () => {
    expect(await findCauses([lead(1, []), lead(2, [], ['lost-reply'])], unshrunk)).toHaveLength(2);
  });

  it('joins them if shrinking removes the mishap', async () => {
    const causes = await findCauses([lead(1, []), lead(2, [], ['lost-reply'])], async ({ firstRun }) =>
      lead(firstRun, []),
    );
    expect(summaries(causes)).toEqual([[[], 2, 1]]);
  });
});
