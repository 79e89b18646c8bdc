import { createKubelet } from '../../../../fakes/kubernetes/actors/kubelet.ts';
import { runActors } from '../../../../fakes/kubernetes/actors/run-actors.ts';
import { createWorkloads } from '../../../../fakes/kubernetes/actors/workloads.ts';
import { createKubernetes } from '../../../../fakes/kubernetes/create-kubernetes.ts';
import { createObjectCache } from '../../../../fakes/kubernetes/object-cache.ts';
import { parseTarget } from '../../../../fakes/kubernetes/target.ts';
import { createPlatformTasks } from '../../../../fakes/platform-tasks.ts';
import { seededRandom } from '../../../../fakes/random.ts';
import { createVirtualClock } from '../../../../fakes/time/virtual-clock.ts';

/** The embedded API server with the actors, on a virtual clock. */
export function startOurSide() {
  const clock = createVirtualClock();
  const random = seededRandom(1);
  const api = createKubernetes({ clock, random });
  const objectCache = createObjectCache(api, 'default');
  const platformTasks = createPlatformTasks({ clock, random });
  const kubelet = createKubelet({ objectCache, platformTasks, clock });
  const context = { objectCache, platformTasks, clock, kubelet };
  runActors(context);
  const workloads = createWorkloads(context);
  return {
    async call(call) {
      const reply = await api.call(call);
      const target = parseTarget(call.method, new URL(call.path, 'http://cluster.test'));
      if (call.method !== 'GET') await objectCache.absorb(target, call.body?.metadata?.name);
      return reply;
    },
    async deploy(request, replicas = 1) {
      for (let made = 0; made < replicas; made++) await workloads.add(request);
    },
    /** Longer than any short toleration in the comparison, and far shorter than its grace periods. */
    rest: () => clock.advance(5000),
  };
}
