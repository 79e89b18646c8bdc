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
  /** For each machine that has gone and still has a Node, the key of the task that will remove the Node. */
  const removals = new Map<string, string>();

  function removeNode(machine: string) {
    removals.delete(machine);
    return kubelet.removeNode(machine);
  }

  /** A new server may have the name of one whose Node still lingers. Its own Node then takes that one's place. */
  async function register(host: Host) {
    const removal = removals.get(host.machine);
    if (removal) {
      platformTasks.cancel(removal);
      await removeNode(host.machine);
    }
    await kubelet.register(host);
  }

  cloud.subscribe((change) => {
    if (change.type !== 'instance' && change.type !== 'gone') return;
    const { id, name: machine, group: pool, state, zone } = change.instance;
    if (change.type === 'gone') {
      platformTasks.follow(() => kubelet.powerOff(machine));
      if (!kubelet.node(machine)) return;
      const key = `host/remove/${id}`;
      removals.set(machine, key);
      platformTasks.schedule({ key, stage: 'node-removal', pool, machine, run: () => removeNode(machine) });
    } else if (change.instance.off) {
      if (!change.previous?.off) platformTasks.follow(() => kubelet.powerOff(machine));
    } else if (state === 'running' && change.previous?.state !== 'running') {
      const needed = () => cloud.instance(id)?.state === 'running';
      const run = () => register({ machine, pool, zone, ...identify(change.instance) });
      platformTasks.schedule({ key: `host/register/${id}`, stage: 'register', pool, machine, needed, run });
    }
  });
}
