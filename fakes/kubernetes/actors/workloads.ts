import type { KubeObject } from '../api.ts';
import { ownedBy } from '../metadata.ts';
import type { ActorContext } from './actor.ts';
import { DAEMON_SETS, hardTaints, isReady, NODES, PODS, type Pod, REPLICA_SETS } from './objects.ts';
import { type PodRequest, podTemplateOf, REPLACES, selectorOf, tolerationsOf } from './pod-object.ts';
import { toleratesAll } from './taints.ts';

export interface Workloads {
  add(request: PodRequest): Promise<void>;
  /** Deletes a pod as if its workload had been scaled down, so the pod is not replaced. */
  remove(pod: string): Promise<void>;
}

/** Makes pods, and plays the ReplicaSet and DaemonSet controllers, which replace a pod of theirs that ends. */
export function createWorkloads({ objectCache, platformTasks, kubelet }: ActorContext): Workloads {
  const pods = objectCache.of<Pod>(PODS);
  const replicaSets = objectCache.of(REPLICA_SETS);
  /** What each pod was made from, for as long as its owner would replace it. */
  const requests = new Map<string, PodRequest>();
  /** How many pods each ReplicaSet wants. */
  const replicas = new Map<string, number>();
  /** By machine, the DaemonSet pods that have gone and wait until its Node can take them again. */
  const missingDaemons = new Map<string, PodRequest[]>();
  let made = 0;

  async function ownerOf(request: PodRequest): Promise<KubeObject | undefined> {
    if (request.load === 'pinned') return undefined;
    const owners = request.load === 'daemon' ? objectCache.of(DAEMON_SETS) : replicaSets;
    const name = ownerName(request);
    const template = podTemplateOf({ ...request, needs: undefined });
    const spec = { selector: { matchLabels: selectorOf(request) }, template };
    return owners.get(name) ?? owners.create({ metadata: { name }, spec });
  }

  async function create(request: PodRequest, replaces?: string) {
    const { load, machine } = request;
    const name = `${load}-${++made}`;
    const { metadata, spec } = podTemplateOf(request);
    const owner = await ownerOf(request);
    const annotations = { ...metadata.annotations, ...(replaces && { [REPLACES]: replaces }) };
    if (owner) requests.set(name, request);
    await pods.create({
      metadata: { ...metadata, name, annotations, ownerReferences: owner && ownedBy(owner) },
      spec: { ...spec, ...(machine && { nodeName: kubelet.nodeName(machine) }) },
    });
    if (machine) await kubelet.start(name, { warm: true });
  }

  function resize(request: PodRequest | undefined, change: number) {
    if (!request || !isReplicated(request)) return;
    replicas.set(ownerName(request), (replicas.get(ownerName(request)) ?? 0) + change);
  }

  async function updateReplicaSets() {
    const live = [...pods.all()].filter(({ metadata }) => !metadata.deletionTimestamp);
    for (const [name, wanted] of replicas) {
      const owned = live.filter(({ metadata }) => metadata.ownerReferences?.[0]?.name === name);
      const ready = owned.filter(isReady).length;
      await replicaSets.patch(name, { spec: { replicas: wanted } });
      const observedGeneration = replicaSets.get(name)?.metadata.generation;
      const status = { replicas: owned.length, readyReplicas: ready, availableReplicas: ready, observedGeneration };
      await replicaSets.patch(name, { status }, 'status');
    }
  }

  function restoreDaemons(machine: string) {
    if (!missingDaemons.has(machine)) return;
    platformTasks.schedule({
      key: `daemonset/${machine}`,
      async run() {
        const node = kubelet.node(machine);
        const missing = missingDaemons.get(machine) ?? [];
        if (!node || kubelet.isOff(machine)) return void missingDaemons.delete(machine);
        if (!missing.every((request) => toleratesAll(hardTaints(node), tolerationsOf(request)))) return;
        missingDaemons.delete(machine);
        for (const request of missing) await create(request);
      },
    });
  }

  pods.subscribe((pod, _previous, name) => {
    const request = requests.get(name);
    if (!request) return;
    if (isReplicated(request)) {
      platformTasks.schedule({ key: 'replicasets', run: updateReplicaSets });
      // A ReplicaSet replaces a pod as soon as it is asked to stop, whereas a DaemonSet waits until it has gone.
      if (pod && !pod.metadata.deletionTimestamp) return;
      platformTasks.schedule({
        key: `replicaset/${name}`,
        run: () => create({ ...request, machine: undefined }, name),
      });
    } else if (pod) return;
    else if (request.machine) {
      missingDaemons.set(request.machine, [...(missingDaemons.get(request.machine) ?? []), request]);
      restoreDaemons(request.machine);
    }
    requests.delete(name);
  });
  objectCache.of(NODES).subscribe((_node, _previous, name) => restoreDaemons(kubelet.machineOf(name)));

  return {
    add(request) {
      resize(request, +1);
      return create(request);
    },
    remove(name) {
      resize(requests.get(name), -1);
      if (requests.delete(name)) platformTasks.schedule({ key: 'replicasets', run: updateReplicaSets });
      return pods.delete(name, { gracePeriodSeconds: 0 });
    },
  };
}

const isReplicated = ({ load }: PodRequest) => load === 'movable' || load === 'protected';
const ownerName = ({ load, app }: PodRequest) => (app ? `${app}-${load}` : load);
