import type { Machine, Pool } from './entities.ts';
import { changesFleet, type Event, isController } from './event.ts';

interface Tally {
  /** Whether a machine has been launched since the last removal that counted. */
  launched: boolean;
  /** The pool's lowest `desired` since the scenario last acted or, if it has no size, its fewest live machines. */
  lowest: bigint;
}

/** What a pool's size becomes, if this event may lower it. */
function sizeAfter({ type, after }: Event, pool: Pool): bigint | undefined {
  if (type === 'pool.resized') return BigInt(Number(after?.desired));
  return type === 'machine.deleting' && !pool.sized ? pool.live - 1n : undefined;
}

/**
 * Keeps `pool.churn`: how often a launch has been followed by a needless removal. The count starts again whenever the
 * scenario acts, since demand may have changed. It also does when the pool reaches a new low, since a controller that
 * deletes each machine before it lowers the pool causes a brief replacement every time, and yet makes progress.
 */
export class ChurnCounter {
  readonly #tallies = new Map<Pool, Tally>();
  readonly #openFaults = new Set<string | undefined>();

  /** Takes each event before the fleet applies it. */
  count(event: Event, pool: Pool | undefined, machine: Machine): void {
    const { type } = event;
    if (type === 'fault.opened') this.#openFaults.add(event.fault);
    if (type === 'fault.cleared') this.#openFaults.delete(event.fault);
    const scenarioActs = event.actor === 'scenario' && changesFleet(event);
    if (scenarioActs || type === 'run.started' || type === 'fault.opened' || type === 'fault.cleared') {
      for (const counted of this.#tallies.keys()) counted.churn = 0n;
      this.#tallies.clear();
      return;
    }
    if (!pool) return;
    const tally = this.#tallies.get(pool) ?? { launched: false, lowest: pool.sized ? pool.desired : pool.live };
    this.#tallies.set(pool, tally);
    const size = sizeAfter(event, pool);
    if (type === 'machine.created') tally.launched = true;
    else if (size !== undefined && size < tally.lowest) {
      this.#tallies.set(pool, { launched: false, lowest: size });
      pool.churn = 0n;
    } else if (type === 'machine.deleting' && tally.launched && this.#isNeedless(event, pool, machine)) {
      tally.launched = false;
      pool.churn++;
    }
  }

  /** Whether a controller is behind this removal, and neither a rollout nor a failure explains it. */
  #isNeedless(event: Event, pool: Pool, machine: Machine): boolean {
    const byController = isController(`${event.after?.chosenBy}`) || pool.excessFromAutoscaler > 0n;
    const failed = machine.failed || (!machine.healthy && (machine.troubled || this.#openFaults.size > 0));
    return byController && !machine.outdated && !failed;
  }
}
