import { loadOf, PODS, type Pod, SERVES_LABEL } from '../../../fakes/kubernetes/actors/objects.ts';
import { listOf } from '../../contract/terms.ts';
import { podRequestOf } from '../../world/pod-request.ts';
import type { Effect } from './context.ts';

export const workload: Effect<'workload', 'workloads' | 'kubelet' | 'objectCache'> = async (
  { add = 0, bind, remove, removePending, load, for: needs, ...settings },
  { workloads, kubelet, objectCache },
) => {
  const request = podRequestOf(load, settings);
  for (let made = 0; made < add; made++) await workloads.add({ ...request, needs });
  for (const machine of listOf(bind))
    if (kubelet.node(machine) && !kubelet.isOff(machine)) await workloads.add({ ...request, machine });
  for (const pod of listOf(remove).flatMap(kubelet.boundPods))
    if (loadOf(pod) !== 'daemon') await workloads.remove(pod.metadata.name);
  if (removePending === undefined) return;
  const pending = [...objectCache.of<Pod>(PODS).all()].filter(
    ({ spec }) => !spec.nodeName && (!needs || spec.nodeSelector?.[SERVES_LABEL] === needs),
  );
  for (const pod of pending.slice(-removePending)) await workloads.remove(pod.metadata.name);
};
