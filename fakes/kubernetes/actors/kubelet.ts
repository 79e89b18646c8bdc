import type { PlatformTasks } from '../../platform-tasks.ts';
import { type Clock, timestamp } from '../../time/clock.ts';
import { CREATED_AT } from '../created-at.ts';
import type { ObjectCache } from '../object-cache.ts';
import { type NodeTemplate, nodeConditions, PLAIN_NODE, type Readiness } from './node-object.ts';
import {
  loadOf,
  MACHINE_LABEL,
  NODES,
  type Node,
  PODS,
  POOL_LABEL,
  type Pod,
  type Taint,
  ZONE_LABEL,
} from './objects.ts';
import { runPods } from './run-pods.ts';
import { taintId } from './taints.ts';

export interface Host {
  machine: string;
  pool: string;
  providerId: string;
  /** Default: the zone that the contract gives the machine, or else the pool's zone with the fewest Nodes. */
  zone?: string;
  /** These win over the labels of the pool's template. */
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  /** These are added to the taints of the pool's template. */
  taints?: Taint[];
}

/** Plays the kubelet of every machine. Methods take a machine's name, which can differ from its Node's name. */
export interface Kubelet {
  nodeName(machine: string): string;
  machineOf(nodeName: string): string;
  node(machine: string): Node | undefined;
  /** The pods that run on the machine, those that are stopping included. A machine that is off has none. */
  pods(machine: string): Pod[];
  /** The pod objects that are bound to the machine's Node. They outlast the machine, until something deletes them. */
  boundPods(machine: string): Pod[];
  register(host: Host): Promise<void>;
  setReady(machine: string, ready: Readiness): Promise<void>;
  /** Runs a pod that has just been bound. With `warm`, it is Ready at once, as if it had been running for a while. */
  start(pod: string, options?: { warm: boolean }): Promise<void>;
  /** Cordons the Node and evicts all but DaemonSet pods. Returns false if any eviction was refused. */
  drain(machine: string): Promise<boolean>;
  /** Stops the machine. The pods that are still on it are killed, and no more are scheduled to it. */
  powerOff(machine: string): Promise<void>;
  onPowerOff(listener: (machine: string) => void): void;
  isOff(machine: string): boolean;
  removeNode(machine: string): Promise<void>;
}

/** What the Node of one machine registers with. */
export interface NodeDescription extends NodeTemplate {
  zone?: string;
  /** How long ago it joined the cluster. */
  ageMs?: number;
}

export interface KubeletOptions {
  objectCache: ObjectCache;
  platformTasks: PlatformTasks;
  clock: Clock;
  nodeSuffix?: string;
  describe?(host: Host): NodeDescription;
}

/** kube-controller-manager's `--node-monitor-grace-period`: how long a silent kubelet's Node still looks as it did. */
const MONITOR_GRACE_MS = 50_000;

export function createKubelet(options: KubeletOptions): Kubelet {
  const { objectCache, platformTasks, clock, nodeSuffix = '', describe = (): NodeDescription => PLAIN_NODE } = options;
  const nodes = objectCache.of<Node>(NODES);
  const pods = objectCache.of<Pod>(PODS);
  const podsByNode = new Map<string, Map<string, Pod>>();
  const off = new Set<string>();
  const powerOffListeners: ((machine: string) => void)[] = [];
  const nodeName = (machine: string) => machine + nodeSuffix;
  const machineOf = (node: string) => node.slice(0, node.length - nodeSuffix.length);
  const node = (machine: string) => nodes.get(nodeName(machine));
  const isOff = (machine: string) => off.has(machine);
  const boundPods = (machine: string) => [...(podsByNode.get(nodeName(machine))?.values() ?? [])];

  pods.subscribe((pod, previous, name) => {
    const boundTo = (pod ?? previous)?.spec.nodeName;
    if (boundTo === undefined) return;
    if (pod) podsByNode.set(boundTo, (podsByNode.get(boundTo) ?? new Map()).set(name, pod));
    else podsByNode.get(boundTo)?.delete(name);
  });
  const start = runPods({ objectCache, platformTasks, clock, machineOf, isOff, boundPods });

  function setReady(machine: string, ready: Readiness) {
    const conditions = nodeConditions(node(machine), ready, clock.now());
    return nodes.patch(nodeName(machine), { status: { conditions } }, 'status');
  }

  async function register(host: Host) {
    const { machine, pool, providerId } = host;
    const name = nodeName(machine);
    if (nodes.get(name)) return;
    off.delete(machine);
    const { capacity, labels, ageMs = 0, ...description } = describe(host);
    const taints = [
      ...new Map([...description.taints, ...(host.taints ?? [])].map((one) => [taintId(one), one])).values(),
    ];
    const zone = host.zone ?? description.zone;
    const since = clock.now() - ageMs;
    const own = { 'kubernetes.io/hostname': name, [MACHINE_LABEL]: machine, [POOL_LABEL]: pool };
    await nodes.create({
      metadata: {
        name,
        labels: { ...labels, ...own, ...(zone && { [ZONE_LABEL]: zone }), ...host.labels },
        annotations: ageMs > 0 ? { ...host.annotations, [CREATED_AT]: timestamp(since) } : host.annotations,
        ...(ageMs > 0 && { creationTimestamp: timestamp(since) }),
      },
      spec: { providerID: providerId, ...(taints.length > 0 && { taints }) },
      status: { capacity, allocatable: capacity, conditions: nodeConditions(undefined, true, clock.now(), since) },
    });
  }

  async function drain(machine: string) {
    await nodes.patch(nodeName(machine), { spec: { unschedulable: true } });
    let accepted = true;
    for (const { metadata } of boundPods(machine).filter((pod) => loadOf(pod) !== 'daemon')) {
      const eviction = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name: metadata.name } };
      if (!metadata.deletionTimestamp && !(await pods.post(metadata.name, 'eviction', eviction))) accepted = false;
    }
    return accepted;
  }

  async function powerOff(machine: string) {
    if (off.has(machine)) return;
    off.add(machine);
    for (const listener of powerOffListeners) listener(machine);
    if (!node(machine)) return;
    platformTasks.schedule({
      key: `kubelet/silent/${nodeName(machine)}`,
      delayMs: MONITOR_GRACE_MS,
      needed: () => off.has(machine),
      run: () => setReady(machine, 'unknown'),
    });
  }

  nodes.subscribe((current, _previous, name) => {
    if (!current) platformTasks.cancel(`kubelet/silent/${name}`);
  });

  return {
    nodeName,
    machineOf,
    node,
    pods: (machine) => (off.has(machine) ? [] : boundPods(machine)),
    boundPods,
    register,
    setReady,
    start,
    drain,
    powerOff,
    onPowerOff: (listener) => void powerOffListeners.push(listener),
    isOff,
    removeNode: (machine) => nodes.delete(nodeName(machine)),
  };
}
