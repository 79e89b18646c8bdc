import { loadOf } from '../../../fakes/kubernetes/actors/objects.ts';
import { listOf } from '../../contract/terms.ts';
import type { Effect } from './context.ts';

export const workload: Effect<'workload', 'workloads' | 'kubelet'> = async (
  { add = 0, bind, remove, load, for: needs },
  { workloads, kubelet },
) => {
  for (let made = 0; made < add; made++) await workloads.add({ load, needs });
  for (const machine of listOf(bind))
    if (kubelet.node(machine) && !kubelet.isOff(machine)) await workloads.add({ load, machine });
  for (const pod of listOf(remove).flatMap(kubelet.pods))
    if (loadOf(pod) !== 'daemon') await workloads.remove(pod.metadata.name);
};
