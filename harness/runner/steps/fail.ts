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
        const spared = subjects.flatMap((subject) => (subject.doomed ? (subject.machine ?? subject.pool) : []));
        fire(`failed the ${action} of ${spared.join(', ')}, which had been accepted`);
        if (++failed === times) faults.clear(as);
      },
    }),
  );
};
