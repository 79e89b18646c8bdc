import { holds } from '../../contract/expression.ts';
import { bind } from '../../model/vocabulary.ts';
import { ability } from '../ability.ts';
import type { Effect } from './context.ts';

export const capacity: Effect<'capacity', 'fleet' | 'faults' | 'plane'> = (
  { pool: only, where, remaining, as = 'capacity', optional },
  { fleet, faults, plane },
) => {
  const chosen = (pool: string) =>
    !where || holds(where, bind(fleet, { seq: 0, time: 0, actor: 'scenario', type: 'step', pool }));
  const groups = (only ? [only] : [...fleet.pools.keys()]).filter(chosen);
  faults.open(as, { kind: 'capacity', optional }, (fire) => {
    const ends = groups.map((group) =>
      ability(plane, 'limit')({ group, remaining, onRefusal: () => fire(`failed a launch in ${group}`) }),
    );
    return () => {
      for (const end of ends) end();
    };
  });
};
