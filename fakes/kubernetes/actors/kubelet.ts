import type { PlatformTasks } from '../../platform-tasks.ts';
import { type Clock, timestamp } from '../../time/clock.ts';
import type { ObjectCache } from '../object-cache.ts';
import { loadOf, MACHINE_LABEL, NODE_MILLICORES, NODES, type Node, PODS, POOL_LABEL, type Pod } from './objects.ts';

export interface Host {
  machine: string;
  pool: string;
  providerId: string;
  /** Default: the zone that the contract gives the machine, or else the pool's zone with the fewest Nodes. */
  zone?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
}

/** Plays the kubelet of every machine. Methods take a machine's name, which can differ from its Node's name. */
export interface Kubelet {
  nodeName(machine: string): string;
  machineOf(nodeName: string): string;
  node(machine: string): Node | undefined;
  pods(machine: string): Pod[];
  register(host: Host): Promise<void>;
  setReady(machine: string, ready: boolean): Promise<void>;
  /** Cordons the Node and evicts all but DaemonSet pods. Returns false if any eviction was refused. */
  drain(machine: string): Promise<boolean>;
  /** Stops the machine. The pods that are still on it are killed, and no more are scheduled to it. */
  powerOff(machine: string): Promise<void>;
  isOff(machine: string): boolean;
  removeNode(machine: string): Promise<void>;
}

interface KubeletOptions {
  objectCache: ObjectCache;
  platformTasks: PlatformTasks;
  clock: Clock;
  nodeSuffix?: string;
  /** Further labels for the Nodes of a pool. */
  labelsOf?(pool: string): Record<string, string>;
}

const RESOURCES = { cpu: `${NODE_MILLICORES / 1000}`, memory: '16Gi', 'ephemeral-storage': '100Gi', pods: '110' };
/** cluster-autoscaler takes a Node as its pool's template only once it has been Ready for a minute. */
const READY_FOR_MS = 3_600_000;

export function createKubelet({
  objectCache,
  platformTasks,
  clock,
  nodeSuffix = '',
  labelsOf,
}: KubeletOptions): Kubelet {
  const nodes = objectCache.of<Node>(NODES);
  const pods = objectCache.of<Pod>(PODS);
  const podsByNode = new Map<string, Map<string, Pod>>();
  const off = new Set<string>();
  const nodeName = (machine: string) => machine + nodeSuffix;
  const machineOf = (node: string) => node.slice(0, node.length - nodeSuffix.length);
  const podsOn = (machine: string) => [...(podsByNode.get(nodeName(machine))?.values() ?? [])];

  pods.subscribe((pod, previous, name) => {
    const node = (pod ?? previous)?.spec.nodeName;
    if (node === undefined) return;
    if (!pod) return void podsByNode.get(node)?.delete(name);
    podsByNode.set(node, (podsByNode.get(node) ?? new Map()).set(name, pod));
    if (!pod.metadata.deletionTimestamp) return;
    platformTasks.schedule({
      key: `kubelet/stop/${name}`,
      stage: 'drain',
      pool: nodes.get(node)?.metadata.labels?.[POOL_LABEL],
      machine: machineOf(node),
      run: () => pods.delete(name, { gracePeriodSeconds: 0 }),
    });
  });

  return {
    nodeName,
    machineOf,
    node: (machine) => nodes.get(nodeName(machine)),
    pods: podsOn,
    async register({ machine, pool, providerId, labels, annotations }) {
      const name = nodeName(machine);
      if (nodes.get(name)) return;
      off.delete(machine);
      const own = { 'kubernetes.io/hostname': name, [MACHINE_LABEL]: machine, [POOL_LABEL]: pool };
      await nodes.create({
        metadata: { name, labels: { ...own, ...labelsOf?.(pool), ...labels }, annotations },
        spec: { providerID: providerId },
        status: {
          capacity: RESOURCES,
          allocatable: RESOURCES,
          conditions: conditions(true, clock.now() - READY_FOR_MS),
        },
      });
    },
    setReady: (machine, ready) =>
      nodes.patch(nodeName(machine), { status: { conditions: conditions(ready, clock.now()) } }, 'status'),
    async drain(machine) {
      await nodes.patch(nodeName(machine), { spec: { unschedulable: true } });
      let accepted = true;
      for (const { metadata } of podsOn(machine).filter((pod) => loadOf(pod) !== 'daemon')) {
        const eviction = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name: metadata.name } };
        if (!metadata.deletionTimestamp && !(await pods.post(metadata.name, 'eviction', eviction))) accepted = false;
      }
      return accepted;
    },
    async powerOff(machine) {
      off.add(machine);
      for (const pod of podsOn(machine)) await pods.delete(pod.metadata.name, { gracePeriodSeconds: 0 });
    },
    isOff: (machine) => off.has(machine),
    removeNode: (machine) => nodes.delete(nodeName(machine)),
  };
}

/** A Node's conditions. All four are set, because Cluster API reads a missing condition as unknown health. */
function conditions(ready: boolean, since: number) {
  const times = { lastHeartbeatTime: timestamp(since), lastTransitionTime: timestamp(since) };
  return [
    ...['MemoryPressure', 'DiskPressure', 'PIDPressure'].map((type) => ({ type, status: 'False', ...times })),
    { type: 'Ready', status: ready ? 'True' : 'False', reason: ready ? 'KubeletReady' : 'KubeletNotReady', ...times },
  ];
}
