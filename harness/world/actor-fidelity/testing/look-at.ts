import { conditionOf } from '../../../../fakes/kubernetes/actors/objects.ts';
import { taintId } from '../../../../fakes/kubernetes/actors/taints.ts';

const byName = (items, view) => Object.fromEntries(items.map((item) => [item.metadata.name, view(item)]));

/** What a controller could see of a cluster, less the names and times that the two sides cannot share. */
export async function lookAt(side) {
  const list = async (path) => (await side.call({ method: 'GET', path })).body.items;
  return {
    taints: byName(await list('/api/v1/nodes'), ({ spec }) => (spec.taints ?? []).map(taintId).sort()),
    pods: (await list('/api/v1/namespaces/default/pods')).map(describePod).sort(),
    replicas: byName(await list('/apis/apps/v1/namespaces/default/replicasets'), ({ spec, status }) => ({
      wanted: spec.replicas,
      present: status.replicas,
    })),
    budgets: byName(await list('/apis/policy/v1/namespaces/default/poddisruptionbudgets'), (budget) => {
      const { conditions, ...counts } = budget.status;
      const { status, reason } = conditionOf(budget, 'DisruptionAllowed') ?? {};
      return { ...counts, condition: `${status} ${reason}` };
    }),
  };
}

function describePod(pod) {
  const { metadata, spec, status } = pod;
  const seconds = spec.tolerations.filter((one) => one.tolerationSeconds !== undefined);
  return [
    metadata.labels.app,
    spec.nodeName ? `on ${spec.nodeName}` : conditionOf(pod, 'PodScheduled')?.reason,
    status.phase,
    metadata.deletionTimestamp && `stopping within ${metadata.deletionGracePeriodSeconds}s`,
    conditionOf(pod, 'DisruptionTarget')?.reason,
    ...seconds.map(({ key, tolerationSeconds }) => `${key} for ${tolerationSeconds}s`).sort(),
  ]
    .filter(Boolean)
    .join(', ');
}
