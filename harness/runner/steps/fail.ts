import { listOf } from '../../contract/terms.ts';
import { ability } from '../ability.ts';
import type { Effect } from './context.ts';

export const fail: Effect<'fail', 'faults' | 'plane'> = (
  { operation: actions, pool, machine, times = Number.POSITIVE_INFINITY, as = 'fail', optional },
  { faults, plane },
) => {
  const doomed = new Set<string>();
  let failed = 0;
  faults.open(as, { kind: 'fail', optional }, (fire) =>
    ability(
      plane,
      'failOperations',
    )({
      dooms({ id, action }, subject) {
        const matches =
          listOf(actions).includes(action) &&
          (pool === undefined || pool === subject.pool) &&
          (machine === undefined || machine === subject.machine);
        if (matches && doomed.size < times) doomed.add(id);
        return matches && doomed.has(id);
      },
      onFailure({ action }, subjects) {
        // A contract that counts firings must see the same count whether or not a controller batches its requests.
        for (const subject of subjects.filter((one) => one.doomed))
          fire(`failed the ${action} of ${subject.machine ?? subject.pool}, which had been accepted`);
        if (++failed === times) faults.clear(as);
      },
    }),
  );
};
