import { describe, expect, it } from 'vitest';
import { findCauses } from './find-causes.ts';

function group(firstRun, operations, requestFaults = [], invariant = 'floor') {
  return {
    subject: 0,
    count: 1,
    firstRun,
    schedule: { pools: [], entries: [] },
    generated: { document: { steps: [...operations, ...requestFaults] } },
    failure: { invariant, because: invariant, factors: [...operations, ...requestFaults], requestFaults },
  };
}

const unshrunk = async (one) => one;
const summaries = (causes) => causes.map(({ failure, count, firstRun }) => [failure.factors, count, firstRun]);

describe('findCauses', () => {
  it('counts a failure with the cause that it contains, and does not shrink it', async () => {
    const shrunk = [];
    const causes = await findCauses([group(9, ['stall']), group(4, ['stall', 'demand'])], async (one) => {
      shrunk.push(one.firstRun);
      return one;
    });
    expect(summaries(causes)).toEqual([[['stall'], 2, 4]]);
    expect(shrunk).toEqual([9]);
  });

  it('keeps apart failures of different invariants', async () => {
    expect(await findCauses([group(1, ['stall']), group(2, ['stall'], [], 'ceiling')], unshrunk)).toHaveLength(2);
  });

  it('does not let a cause that needs nothing hide one that needs a request fault', async () => {
    expect(await findCauses([group(1, []), group(2, [], ['lost-reply'])], unshrunk)).toHaveLength(2);
  });

  it('joins two failures if shrinking removes the request fault that set them apart', async () => {
    const causes = await findCauses([group(1, []), group(2, [], ['lost-reply'])], async ({ firstRun }) =>
      group(firstRun, []),
    );
    expect(summaries(causes)).toEqual([[[], 2, 1]]);
  });
});
