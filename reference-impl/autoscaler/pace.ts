import type { Environment } from '../environment.ts';
import type { Snapshot } from './snapshot.ts';

/** This is longer than a back-off, so a loop that has seen no change for this long has no retry ahead of it. */
const QUIET_MS = 6 * 60_000;
const QUIET_SLOWDOWN = 8;

/** A Node's source is left out because each heartbeat changes it. Of a pod, only its kind can change. */
const fingerprint = ({ nodes, pending, pools, budgets }: Snapshot) =>
  JSON.stringify([
    nodes.map((node) => ({ ...node, source: 0, pods: node.pods.map(({ uid, kind }) => uid + kind) })),
    pools.map((pool) => ({ ...pool, machines: pool.machines.map((one) => ({ ...one, node: one.node?.name })) })),
    pending,
    budgets,
  ]);

/** Returns a function that gives the pause after a loop: the interval, or a longer one in a cluster that stands still. */
export function createPace({ clock, intervalMs }: Environment) {
  let last: string | undefined;
  let changedAt = clock.now();

  return (snapshot: Snapshot | undefined): number => {
    const seen = snapshot && fingerprint(snapshot);
    if (seen === undefined || seen !== last) changedAt = clock.now();
    last = seen;
    return clock.now() - changedAt < QUIET_MS ? intervalMs : intervalMs * QUIET_SLOWDOWN;
  };
}
