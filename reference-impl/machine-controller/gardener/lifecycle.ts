import type { Action } from '../action.ts';
import type { Situation } from '../dialect.ts';
import { drain } from '../drain.ts';
import { dropFinalizer, holds } from '../finalizer.ts';
import type { Machine } from '../pool.ts';
import { statusOf } from './objects.ts';
import { isReplacingAnother } from './phases.ts';

/** The infrastructure starts a VM for each Machine, and ends it once this controller has dropped its finalizer. */
export function* lifecycle(machine: Machine, situation: Situation): Iterable<Action> {
  const { dialect, parts, now } = situation;
  const { object, node } = machine;
  if (node && object.metadata.labels?.node !== node.metadata.name) {
    const body = { metadata: { labels: { node: node.metadata.name } } };
    yield { verb: 'patch', collection: 'machines', object, body, why: 'link to its Node' };
  }

  const phase = parts.nextPhase(machine, now);
  const mustWait = phase === 'Failed' && isReplacingAnother(machine, situation.pools);
  if (phase !== statusOf(object).phase && !mustWait) {
    const body = { status: { currentStatus: { phase, lastUpdateTime: new Date(now).toISOString() } } };
    // There is no way back from Failed.
    const confirm = phase === 'Failed' ? (['nodes'] as const) : [];
    yield { verb: 'patch-status', collection: 'machines', object, body, why: `enter ${phase}`, confirm };
  }

  if (machine.preserved) yield* drain(machine, situation);
  if (machine.deleting && holds(machine, dialect.finalizer)) {
    yield* drain(machine, situation, dropFinalizer(machine, dialect.finalizer));
  }
}
