import { parseNode } from '../autoscaler/node.ts';
import { podsByNode } from '../autoscaler/pod.ts';
import type { Context } from './context.ts';
import { API_VERSION, type PoolObject, parsePool } from './objects.ts';
import type { Snapshot } from './snapshot.ts';

/** All that a loop decides on. If any of it cannot be read, the loop decides nothing. */
export async function takeSnapshot({ kubernetes, environment, ec2, claims, parts }: Context): Promise<Snapshot> {
  const listed = await kubernetes.listNodes();
  const pods = await parts.listPods(kubernetes);
  const byNode = podsByNode(pods);
  const nodes = listed.map((node) => parseNode(node, byNode, environment.clock.now()));
  const pools = await kubernetes.list<PoolObject>(`/apis/${API_VERSION}/nodepools`, {});
  // A claim is made before its instance, so claims that are read after the instances account for all of those.
  const instances = await ec2.listInstances();
  const all = await claims.list();

  const nodeWith = new Map(nodes.map((node) => [node.providerId, node]));
  const instanceWith = new Map(instances.map((instance) => [instance.providerId, instance]));
  const recorded = new Set(all.flatMap(({ providerId, adopts }) => providerId ?? adopts ?? []));
  const unrecorded = new Set(all.flatMap(({ providerId, uid }) => (providerId ? [] : uid)));
  return {
    pools: pools.filter(({ metadata }) => !metadata.deletionTimestamp).map(parsePool),
    machines: all.map((claim) => {
      const { providerId } = claim;
      return providerId ? { claim, instance: instanceWith.get(providerId), node: nodeWith.get(providerId) } : { claim };
    }),
    orphans: instances.filter(
      ({ state, providerId, claimUid = '' }) =>
        state === 'alive' && !recorded.has(providerId) && !unrecorded.has(claimUid),
    ),
    nodes,
    pending: pods.filter(({ unschedulable, kind }) => unschedulable && (kind === 'pinned' || kind === 'movable')),
    budgets: pods.some(({ kind }) => kind === 'movable') ? await parts.listBudgets(kubernetes) : [],
  };
}
