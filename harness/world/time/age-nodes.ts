import { NODES, type Node } from '../../../fakes/kubernetes/actors/objects.ts';
import type { ObjectCache } from '../../../fakes/kubernetes/object-cache.ts';
import { timestamp } from '../../../fakes/time/clock.ts';
import { agedTaintValue } from '../controllers/cluster-autoscaler-conventions.ts';

/** Moves the times on every Node's taints and conditions back, so that a controller reads them as `ms` older. */
export async function ageNodes(objectCache: ObjectCache, ms: number): Promise<void> {
  const nodes = objectCache.of<Node>(NODES);
  const earlier = (time: string | undefined) => time && timestamp(Date.parse(time) - ms);
  for (const { metadata, spec, status } of [...nodes.all()]) {
    const taints = spec?.taints?.map((taint) => ({
      ...taint,
      value: agedTaintValue(taint, ms),
      timeAdded: earlier(taint.timeAdded),
    }));
    if (taints?.length) await nodes.patch(metadata.name, { spec: { taints } });
    const conditions = status?.conditions?.map((one) => ({
      ...one,
      lastTransitionTime: earlier(one.lastTransitionTime),
    }));
    await nodes.patch(metadata.name, { status: { conditions } }, 'status');
  }
}
