import { timestamp } from '../../time/clock.ts';
import type { ActorContext } from './actor.ts';
import { conditionOf, isReady, NODES, type Node, type Taint, ZONE_LABEL } from './objects.ts';
import { NOT_READY, taintId, UNREACHABLE, UNSCHEDULABLE } from './taints.ts';

// The defaults of kube-controller-manager's --unhealthy-zone-threshold and --large-cluster-size-threshold.
const UNHEALTHY_SHARE = 0.55;
const LARGE_ZONE = 50;

const OWN_TAINTS = new Set([
  ...[NOT_READY, UNREACHABLE].flatMap((key) => [`${key}:NoSchedule`, `${key}:NoExecute`]),
  `${UNSCHEDULABLE}:NoSchedule`,
]);

/** Whether an unready Node may get a NoExecute taint, may only keep one that it has, or must lose it. */
type Evictions = 'on' | 'paused' | 'off';

/** Plays the node lifecycle controller, which taints Nodes that are unready, unreachable or cordoned. */
export function runNodeLifecycle({ objectCache, platformTasks, clock }: ActorContext): void {
  const nodes = objectCache.of<Node>(NODES);
  const unready = new Set<string>();
  const changed = new Set<string>();

  async function sync() {
    // Whether one unready Node is evicted from depends on the others, so all of them are looked at again.
    const names = new Set([...changed, ...unready]);
    changed.clear();
    const evictionsIn = unready.size > 0 ? evictionPolicy([...nodes.all()]) : (): Evictions => 'on';
    for (const name of names) {
      const node = nodes.get(name);
      if (!node) continue;
      const wanted = wantedTaints(node, evictionsIn(zoneOf(node)));
      if (hasExactly(node, wanted)) continue;
      const present = node.spec?.taints ?? [];
      const kept = present.filter((taint) => !OWN_TAINTS.has(taintId(taint)) || includes(wanted, taint));
      const added = wanted.filter((taint) => !includes(present, taint));
      const taints = [...kept, ...added.map((taint) => ({ ...taint, timeAdded: timestamp(clock.now()) }))];
      await nodes.patch(name, { spec: { taints: taints.length > 0 ? taints : null } });
    }
  }

  nodes.subscribe((node, _previous, name) => {
    if (node && !isReady(node)) unready.add(name);
    else unready.delete(name);
    if (node && !hasExactly(node, wantedTaints(node, 'on'))) changed.add(name);
    if (changed.size > 0 || unready.size > 0) platformTasks.schedule({ key: 'node-lifecycle', run: sync });
  });
}

const zoneOf = (node: Node) => node.metadata.labels?.[ZONE_LABEL] ?? '';
const includes = (taints: Taint[], taint: Taint) => taints.some((other) => taintId(other) === taintId(taint));
const ownTaints = (node: Node) => node.spec?.taints?.filter((taint) => OWN_TAINTS.has(taintId(taint))) ?? [];

function hasExactly(node: Node, wanted: Taint[]): boolean {
  const own = ownTaints(node);
  return own.length === wanted.length && wanted.every((taint) => includes(own, taint));
}

function wantedTaints(node: Node, evictions: Evictions): Taint[] {
  const taints = node.spec?.unschedulable ? [{ key: UNSCHEDULABLE, effect: 'NoSchedule' }] : [];
  if (isReady(node)) return taints;
  const key = conditionOf(node, 'Ready')?.status === 'False' ? NOT_READY : UNREACHABLE;
  const evicting = ownTaints(node).some(({ effect }) => effect === 'NoExecute');
  const evicts = evictions === 'on' || (evictions === 'paused' && evicting);
  return [...taints, { key, effect: 'NoSchedule' }, ...(evicts ? [{ key, effect: 'NoExecute' }] : [])];
}

/**
 * When many Nodes fail at once, Kubernetes suspects its own network and holds back. It evicts nothing if no Node at all
 * is Ready, and starts on no further Node of a small zone that is mostly, but not wholly, unready.
 */
function evictionPolicy(nodes: Node[]): (zone: string) => Evictions {
  if (!nodes.some(isReady)) return () => 'off';
  const zones = new Map<string, { size: number; unready: number }>();
  for (const node of nodes) {
    const { size, unready } = zones.get(zoneOf(node)) ?? { size: 0, unready: 0 };
    zones.set(zoneOf(node), { size: size + 1, unready: unready + Number(!isReady(node)) });
  }
  return (zone) => {
    const { size = 0, unready = 0 } = zones.get(zone) ?? {};
    const mostlyUnready = unready > 2 && unready < size && unready / size >= UNHEALTHY_SHARE;
    return mostlyUnready && size <= LARGE_ZONE ? 'paused' : 'on';
  };
}
