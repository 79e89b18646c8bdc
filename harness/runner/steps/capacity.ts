import { z } from 'zod';
import { holds } from '../../contract/expression.ts';
import { expression, name, size } from '../../contract/terms.ts';
import { bind } from '../../model/vocabulary.ts';
import { ability } from '../run.ts';
import { faultKeys } from './matcher.ts';
import { defineStep } from './step.ts';

export const capacity = defineStep({
  name: 'capacity',
  kind: 'fault',
  description: 'The cloud runs out of servers. A request for more is accepted, and the launches fail later.',
  examples: ['capacity: { pool: workers, remaining: 1 }', 'capacity: { where: pool.unfilled > 0 }'],
  schema: z.strictObject({
    pool: name.optional().describe('Only for this pool.'),
    where: expression.optional().describe('Only for each `pool` for which this holds now.'),
    remaining: size.default(0).describe('How many more launches succeed in each.'),
    ...faultKeys,
  }),
  uses: ({ pool, where, as = 'capacity' }) => ({ pool, expression: where, onEvent: true, newFault: as }),
  describe: ({ pool, remaining }) => `left capacity for ${remaining} more machines${pool ? ` in ${pool}` : ''}`,
  perform({ pool: only, where, remaining, as = 'capacity', optional }, run) {
    const { fleet } = run.referee;
    const chosen = (pool: string) =>
      !where || holds(where, bind(fleet, { seq: 0, time: 0, actor: 'scenario', type: 'step', pool }));
    const groups = (only ? [only] : [...fleet.pools.keys()]).filter(chosen);
    run.faults.open(as, { kind: 'capacity', optional }, (fire) => {
      const ends = groups.map((group) =>
        ability(run, 'limit')({ group, remaining, onRefusal: () => fire(`failed a launch in ${group}`) }),
      );
      return () => {
        for (const end of ends) end();
      };
    });
  },
});
