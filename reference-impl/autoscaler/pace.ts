import type { Environment } from '../environment.ts';
import type { Snapshot } from './snapshot.ts';

/** This is longer than a back-off, so a loop that has seen no change for this long has no retry ahead of it. */
const QUIET_MS = 6 * 60_000;
const QUIET_SLOWDOWN = 8;

type Cluster = Pick<Snapshot, 'nodes' | 'pending' | 'budgets'>;

/** A Node's source is left out because each heartbeat changes it. Of a pod, only its kind can change. */
const fingerprint = ({ nodes, pending, budgets }: Cluster, platform: unknown) =>
  JSON.stringify([
    nodes.map((node) => ({ ...node, source: 0, pods: node.pods.map(({ uid, kind }) => uid + kind) })),
    platform,
    pending,
    budgets,
  ]);

/**
 * Returns a function that gives the pause after a loop: the interval, or a longer one in a cluster that stands still.
 * `platformIn` picks what else of a snapshot counts as a change.
 */
export function createPace<Seen extends Cluster>(
  { clock, intervalMs }: Environment,
  platformIn: (snapshot: Seen) => unknown,
) {
  let last: string | undefined;
  let changedAt = clock.now();

  return (snapshot: Seen | undefined): number => {
    const seen = snapshot && fingerprint(snapshot, platformIn(snapshot));
    if (seen === undefined || seen !== last) changedAt = clock.now();
    last = seen;
    return clock.now() - changedAt < QUIET_MS ? intervalMs : intervalMs * QUIET_SLOWDOWN;
  };
}
