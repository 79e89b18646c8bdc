import type { Host, Kubelet } from '../kubernetes/actors/kubelet.ts';
import type { PlatformTasks } from '../platform-tasks.ts';
import type { Cloud, Instance } from './cloud.ts';

export type NodeIdentity = Pick<Host, 'providerId' | 'labels' | 'annotations'>;

interface HostOptions {
  cloud: Cloud;
  kubelet: Kubelet;
  platformTasks: PlatformTasks;
  identify(instance: Instance): NodeIdentity;
}

/** Gives each running instance a Node. Its pods die when it stops, and its Node is removed after it has gone. */
export function runHosts({ cloud, kubelet, platformTasks, identify }: HostOptions): void {
  cloud.subscribe((change) => {
    if (change.type !== 'instance' && change.type !== 'gone') return;
    const { id, name: machine, group: pool, state, zone } = change.instance;
    if (change.type === 'gone') {
      platformTasks.follow(() => kubelet.powerOff(machine));
      if (!kubelet.node(machine)) return;
      const run = () => kubelet.removeNode(machine);
      platformTasks.schedule({ key: `host/remove/${id}`, stage: 'node-removal', pool, machine, run });
    } else if (change.instance.off) {
      if (!change.previous?.off) platformTasks.follow(() => kubelet.powerOff(machine));
    } else if (state === 'running' && change.previous?.state !== 'running') {
      const needed = () => cloud.instance(id)?.state === 'running';
      const run = () => kubelet.register({ machine, pool, zone, ...identify(change.instance) });
      platformTasks.schedule({ key: `host/register/${id}`, stage: 'register', pool, machine, needed, run });
    }
  });
}
