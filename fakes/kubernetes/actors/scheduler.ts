import { timestamp } from '../../time/clock.ts';
import type { ActorContext } from './actor.ts';
import {
  conditionOf,
  hardTaints,
  isReady,
  NODES,
  type Node,
  PODS,
  type Pod,
  requestsOf,
  type Taint,
  withConditions,
} from './objects.ts';
import { type Resources, resourcesOf } from './quantities.ts';
import { toleratesAll, UNSCHEDULABLE } from './taints.ts';

type Room = Resources & { pods: number };

/** A Node as the scheduler sees it during one pass. */
interface Candidate {
  name: string;
  labels: Record<string, string>;
  size: Room;
  hard: Taint[];
  soft: Taint[];
}

const NOTHING: Room = { cpu: 0, memory: 0, pods: 0 };

/**
 * Binds each pending pod to a Node that can take it, or else marks the pod as unschedulable. It filters Nodes as
 * kube-scheduler does. Of those that pass it takes the fullest, so that idle machines stay idle.
 */
export function runScheduler({ objectCache, platformTasks, kubelet, clock }: ActorContext): void {
  const nodes = objectCache.of<Node>(NODES);
  const pods = objectCache.of<Pod>(PODS);
  const pending = new Map<string, Pod>();
  const used = new Map<string, Room>();

  /** A pod holds its room until its object has gone, even while it is stopping. */
  function account(pod: Pod | undefined, sign: number) {
    const node = pod?.spec.nodeName;
    if (!pod || !node) return;
    const [taken, { cpu, memory }] = [used.get(node) ?? NOTHING, requestsOf(pod)];
    used.set(node, { cpu: taken.cpu + sign * cpu, memory: taken.memory + sign * memory, pods: taken.pods + sign });
  }

  function bestFit(pod: Pod, candidates: Candidate[]): string | undefined {
    const { nodeSelector = {}, tolerations } = pod.spec;
    const wanted = Object.entries(nodeSelector);
    const needs = requestsOf(pod);
    let best: { name: string; score: number } | undefined;
    for (const { name, labels, size, hard, soft } of candidates) {
      const taken = used.get(name) ?? NOTHING;
      const lacks = (kind: keyof Resources) => needs[kind] > 0 && taken[kind] + needs[kind] > size[kind];
      if (lacks('cpu') || lacks('memory') || taken.pods >= size.pods) continue;
      if (!toleratesAll(hard, tolerations) || !wanted.every(([key, value]) => labels[key] === value)) continue;
      const score = taken.cpu / size.cpu - (toleratesAll(soft, tolerations) ? 0 : 2);
      if (!best || score > best.score) best = { name, score };
    }
    return best?.name;
  }

  async function schedule() {
    const isUp = (node: Node) => isReady(node) && !kubelet.isOff(kubelet.machineOf(node.metadata.name));
    const candidates = [...nodes.all()].filter(isUp).map(candidateOf);
    for (const [name, pod] of [...pending]) {
      const node = bestFit(pod, candidates);
      if (node !== undefined) {
        const target = { apiVersion: 'v1', kind: 'Node', name: node };
        const binding = { apiVersion: 'v1', kind: 'Binding', metadata: { name }, target };
        if (await pods.post(name, 'binding', binding)) await kubelet.start(name);
      } else if (conditionOf(pod, 'PodScheduled')?.reason !== 'Unschedulable') {
        const refusal = { type: 'PodScheduled', status: 'False', reason: 'Unschedulable' };
        const conditions = withConditions(pod, [refusal], timestamp(clock.now()));
        await pods.patch(name, { status: { conditions } }, 'status');
      }
    }
  }

  function wake() {
    if (pending.size > 0) platformTasks.schedule({ key: 'scheduler', run: schedule });
  }

  nodes.subscribe(wake);
  pods.subscribe((pod, previous, name) => {
    account(previous, -1);
    account(pod, +1);
    if (pod && !pod.spec.nodeName) pending.set(name, pod);
    else pending.delete(name);
    if (!pod || !previous) wake();
  });
}

function candidateOf(node: Node): Candidate {
  const { metadata, spec, status } = node;
  const cordon = spec?.unschedulable ? [{ key: UNSCHEDULABLE, effect: 'NoSchedule' }] : [];
  return {
    name: metadata.name,
    labels: metadata.labels ?? {},
    size: { ...resourcesOf(status?.allocatable), pods: Number(status?.allocatable?.pods ?? 0) },
    hard: [...hardTaints(node), ...cordon],
    soft: spec?.taints?.filter(({ effect }) => effect === 'PreferNoSchedule') ?? [],
  };
}
