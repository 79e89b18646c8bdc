import { REGION } from '../../../../fakes/aws/defaults.ts';
import type { StandaloneInstance } from '../../../../fakes/aws/standalone/instances.ts';
import { providerIdOf } from '../../../../fakes/aws/zones.ts';
import type { Host } from '../../../../fakes/kubernetes/actors/kubelet.ts';
import { INSTANCE_TYPE_LABEL } from './objects.ts';
import type { Site } from './site.ts';

export function hostOf(instance: StandaloneInstance): Host {
  const { name: machine, pool, zone, type, kubelet } = instance;
  const { labels, taints } = kubelet;
  const fromCloud = { [INSTANCE_TYPE_LABEL]: type, 'topology.kubernetes.io/region': REGION };
  return { machine, pool, zone, providerId: providerIdOf(instance), taints, labels: { ...labels, ...fromCloud } };
}

/** Gives each running instance a Node, and deletes that Node once the instance has gone, as the cloud controller does. */
export function runNodes({ instances, kubelet, platformTasks }: Site): void {
  instances.subscribe((instance, previous) => {
    const { id, name: machine, pool, state } = instance;
    if (state === previous?.state || state === 'pending') return;
    if (state === 'running') {
      const needed = () => instances.get(id)?.state === 'running' && !kubelet.node(machine);
      const run = () => kubelet.register(hostOf(instance));
      return platformTasks.schedule({ key: `host/register/${id}`, stage: 'register', pool, machine, needed, run });
    }
    platformTasks.follow(() => kubelet.powerOff(machine));
    if (state !== 'terminated' || !kubelet.node(machine)) return;
    const run = () => kubelet.removeNode(machine);
    platformTasks.schedule({ key: `host/remove/${id}`, stage: 'node-removal', pool, machine, run });
  });
}
