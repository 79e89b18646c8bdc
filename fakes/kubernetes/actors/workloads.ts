import type { PlatformTasks } from '../../platform-tasks.ts';
import type { OwnerReference } from '../api.ts';
import type { Kind, ObjectCache } from '../object-cache.ts';
import type { Kubelet } from './kubelet.ts';
import { type Load, loadOf, millicoresOf, PODS, type Pod, SERVES_LABEL } from './objects.ts';

interface PodRequest {
  load: Load;
  /** The machine on which the pod starts. Without one, the pod is pending until the scheduler binds it. */
  machine?: string;
  /** The value of `SERVES_LABEL` that the pod's Node must have. */
  needs?: string;
  millicores?: number;
}

export interface Workloads {
  add(request: PodRequest): Promise<void>;
  /** Deletes a pod as if its workload had been scaled down, so the pod is not replaced. */
  remove(pod: string): Promise<void>;
}

/**
 * The CPU that each kind of pod requests. A pinned pod takes 75% of a machine, which is well above the 50% below which
 * autoscalers usually remove one, and leaves no room for a second pinned pod.
 */
export const MILLICORES: Record<Load, number> = { pinned: 3000, movable: 400, protected: 400, daemon: 100 };
const LOAD_LABEL = 'scalesafe.dev/load';

const OWNERS: Partial<Record<Load, Kind>> = {
  movable: { apiVersion: 'apps/v1', kind: 'ReplicaSet', resource: 'replicasets' },
  daemon: { apiVersion: 'apps/v1', kind: 'DaemonSet', resource: 'daemonsets' },
};

/** Makes pods, and plays the ReplicaSet controller: a movable pod that is evicted or killed is replaced. */
export function createWorkloads(world: {
  objectCache: ObjectCache;
  platformTasks: PlatformTasks;
  kubelet: Kubelet;
}): Workloads {
  const { objectCache, platformTasks, kubelet } = world;
  const pods = objectCache.of<Pod>(PODS);
  const unwanted = new Set<string>();
  let made = 0;

  async function ownersOf(load: Load): Promise<OwnerReference[] | undefined> {
    const kind = OWNERS[load];
    if (!kind) return undefined;
    const labels = { [LOAD_LABEL]: load };
    const spec = {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: podSpec(MILLICORES[load]) },
    };
    const owner =
      objectCache.of(kind).get(load) ?? (await objectCache.of(kind).create({ metadata: { name: load }, spec }));
    return [
      { apiVersion: kind.apiVersion, kind: kind.kind, name: load, uid: `${owner.metadata.uid}`, controller: true },
    ];
  }

  async function add({ load, machine, needs, millicores = MILLICORES[load] }: PodRequest) {
    const name = `${load}-${++made}`;
    await pods.create({
      metadata: { name, labels: { [LOAD_LABEL]: load }, ownerReferences: await ownersOf(load) },
      spec: {
        ...podSpec(millicores),
        ...(machine && { nodeName: kubelet.nodeName(machine) }),
        ...(needs && { nodeSelector: { [SERVES_LABEL]: needs } }),
      },
    });
    // An API server lets a pending pod be evicted whatever its disruption budget says.
    const conditions = [{ type: 'Ready', status: 'True' }];
    if (machine && load !== 'pinned') await pods.patch(name, { status: { phase: 'Running', conditions } }, 'status');
  }

  pods.subscribe((pod, previous, name) => {
    const wasAlive = previous && !previous.metadata.deletionTimestamp;
    if (!wasAlive || (pod && !pod.metadata.deletionTimestamp)) return;
    if (unwanted.delete(name) || loadOf(previous) !== 'movable') return;
    const needs = previous.spec.nodeSelector?.[SERVES_LABEL];
    const run = () => add({ load: 'movable', needs, millicores: millicoresOf(previous) });
    platformTasks.schedule({ key: `replicaset/${name}`, run });
  });

  return {
    add,
    remove(name) {
      unwanted.add(name);
      return pods.delete(name, { gracePeriodSeconds: 0 });
    },
  };
}

function podSpec(millicores: number) {
  return {
    schedulerName: 'scalesafe',
    automountServiceAccountToken: false,
    containers: [
      { name: 'main', image: 'scalesafe.invalid/never-pulled', resources: { requests: { cpu: `${millicores}m` } } },
    ],
  };
}
