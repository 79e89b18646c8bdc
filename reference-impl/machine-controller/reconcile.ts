import type { Environment } from '../environment.ts';
import type { Action, Collection } from './action.ts';
import { decide } from './decide.ts';
import type { Dialect, Situation } from './dialect.ts';
import type { Connection } from './kubernetes/connect.ts';
import type { Parts } from './parts.ts';
import { type Machine, machinesOf } from './pool.ts';
import { readMachines, readPools } from './read-pools.ts';

/** A read older than this is repeated before an irreversible write, since the cluster may have changed meanwhile. */
const FRESH_MS = 1000;

type Observed = Situation & { machines: Machine[] };

const describe = (action: Action) =>
  'object' in action ? `${action.object.metadata.name}: ${action.why}` : action.why;
const identify = (action: Action) =>
  `${describe(action)} ${'object' in action && action.object.metadata.resourceVersion}`;

/** Machines outlive a deleted pool, and still have to be drained and released. */
function* finishStrays(situation: Observed): Iterable<Action> {
  const owned = new Set(situation.pools.flatMap(machinesOf));
  for (const machine of situation.machines) {
    if (machine.deleting && !owned.has(machine)) yield* situation.dialect.lifecycle(machine, situation);
  }
}

/** Acts on every pool until there is nothing left to do. Resolves with the time at which to look again unprompted. */
export async function reconcile(
  { clock, intervalMs, log }: Environment,
  connection: Connection,
  dialect: Dialect,
  parts: Parts,
): Promise<number> {
  const { view } = connection;
  const readAt = new Map<Collection, number>();
  const tried = new Set<string>();
  const startedAt = clock.now();
  let unfinished = false;

  function observe(): Observed {
    const machines = readMachines(view, dialect);
    return { view, machines, pools: readPools(view, dialect, machines), now: clock.now(), dialect, parts };
  }

  let situation = observe();

  async function take(action: Action) {
    const stale = action.confirm?.filter((name) => clock.now() - (readAt.get(name) ?? -Infinity) > FRESH_MS) ?? [];
    if (stale.length > 0) {
      await Promise.all(stale.map(connection.reload));
      for (const name of stale) readAt.set(name, clock.now());
      return;
    }
    log(describe(action));
    tried.add(identify(action));
    // A pod can be bound up to the moment of the cordon, so only a later read shows that a Node is empty.
    if (action.collection === 'nodes') readAt.delete('pods');
    if ((await connection.perform(action)) === 'later') unfinished = true;
  }

  async function workThrough(actions: () => Iterable<Action>) {
    const next = () => {
      for (const action of actions()) if (!tried.has(identify(action))) return action;
      return undefined;
    };
    try {
      for (let action = next(); action; action = next()) {
        await take(action);
        situation = observe();
      }
    } catch (error) {
      // The write may have been committed all the same. The next turn finds out by reading.
      log(`will retry: ${error}`);
      unfinished = true;
    }
  }

  for (const { name } of situation.pools) {
    await workThrough(() => {
      const pool = situation.pools.find((candidate) => candidate.name === name);
      return pool ? decide(pool, situation) : [];
    });
  }
  await workThrough(() => finishStrays(situation));

  const deadlines = situation.machines.flatMap((machine) => [
    dialect.deadline?.(machine, parts) ?? Infinity,
    parts.drainDeadline(machine),
  ]);
  const upcoming = deadlines.filter((deadline) => deadline > startedAt);
  return Math.min(unfinished ? clock.now() + intervalMs : Infinity, ...upcoming);
}
