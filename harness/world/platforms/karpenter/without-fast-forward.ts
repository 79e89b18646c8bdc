import { conditionOf, withConditions } from '../../../../fakes/kubernetes/actors/objects.ts';
import { timestamp } from '../../../../fakes/time/clock.ts';
import type { NodeClaim } from './objects.ts';
import type { Site } from './site.ts';

// What stands in for sleep and for waiting, where a controller's clock cannot be moved.

const DISRUPTED = 'DisruptionReason';

/**
 * Karpenter's loops send nothing while they have nothing to do, so two of them are given something to correct. Its
 * counter restores a pool's `status.resources`. Its disruption loop begins each pass by clearing a condition from
 * every claim that it is not removing.
 */
export async function probe(site: Site): Promise<() => boolean> {
  const { nodePools, nodeClaims, kubelet, clock } = site;
  const pools = [...nodePools.all()].map(({ metadata }) => metadata.name);
  for (const name of pools) await nodePools.patch(name, { status: { resources: null } }, 'status');

  // While a claim is starting or leaving, another loop rewrites all its conditions, which would pass for an answer.
  const isSettled = (claim: NodeClaim | undefined) =>
    conditionOf(claim, 'Initialized')?.status === 'True' &&
    !claim?.metadata.deletionTimestamp &&
    !kubelet.node(`${site.instanceOf(claim)?.name}`)?.spec?.taints?.some(({ key }) => key === 'karpenter.sh/disrupted');
  const claim = [...nodeClaims.all()].find(isSettled);
  if (claim) {
    const condition = { type: DISRUPTED, status: 'True', reason: 'Probe', message: '' };
    const conditions = withConditions(claim, [condition], timestamp(clock.now()));
    await nodeClaims.patch(claim.metadata.name, { status: { conditions } }, 'status');
  }
  return () =>
    pools.every((name) => nodePools.get(name)?.status?.resources) &&
    conditionOf(nodeClaims.get(`${claim?.metadata.name}`), DISRUPTED)?.reason !== 'Probe';
}

/** Shifts back the times by which Karpenter gives up on a launch, and collects an instance that has no claim. */
export async function age({ instances, nodeClaims }: Site, ms: number): Promise<void> {
  instances.age(ms);
  for (const { metadata, status } of [...nodeClaims.all()]) {
    const conditions = status?.conditions?.map(({ lastTransitionTime: time, ...condition }) => ({
      ...condition,
      lastTransitionTime: time && timestamp(Date.parse(time) - ms),
    }));
    if (conditions) await nodeClaims.patch(metadata.name, { status: { conditions } }, 'status');
  }
}
