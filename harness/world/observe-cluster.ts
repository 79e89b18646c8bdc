import type { Kubelet } from '../../fakes/kubernetes/actors/kubelet.ts';
import {
  BUDGETS,
  type Budget,
  conditionOf,
  hardTaints,
  isReady,
  loadOf,
  NODES,
  type Node,
  PODS,
  type Pod,
} from '../../fakes/kubernetes/actors/objects.ts';
import { APP_LABEL } from '../../fakes/kubernetes/actors/pod-object.ts';
import { TAINT_DELETION } from '../../fakes/kubernetes/actors/taint-eviction.ts';
import { secondsTolerated, taintId } from '../../fakes/kubernetes/actors/taints.ts';
import type { ObjectCache } from '../../fakes/kubernetes/object-cache.ts';
import { isController, type Party } from '../model/event.ts';
import type { ClusterReporter } from '../model/facts.ts';
import { isShielded } from './controllers/cluster-autoscaler-conventions.ts';

interface Observation {
  objectCache: ObjectCache;
  kubelet: Kubelet;
  report: ClusterReporter;
  /** Who is changing the world at this moment. */
  party(): Party;
  /** Milliseconds, ageing included. */
  now(): number;
}

/** A deletion's deadline is written in whole seconds, so a controller can read it as up to a second too early. */
const ROUNDING_MS = 1000;

/** Reports the cluster's Nodes, pods and disruption budgets as they change. */
export function observeCluster(observation: Observation): void {
  const { objectCache, report } = observation;
  observePods(observation, observeNodes(observation));
  objectCache.of<Budget>(BUDGETS).subscribe((budget, _previous, name) => {
    const { disruptionsAllowed = 0, currentHealthy = 0, desiredHealthy = 0 } = budget?.status ?? {};
    report.budget(name, { allowed: disruptionsAllowed, healthy: currentHealthy, required: desiredHealthy });
  });
}

/** Returns a function that names the controller, if any, whose taint is driving a pod from its Node. */
function observeNodes({ objectCache, kubelet, report, party }: Observation): (pod: Pod) => Party | undefined {
  const nodes = objectCache.of<Node>(NODES);
  const taintedBy = new Map<string, Party>();

  nodes.subscribe((node, previous, name) => {
    const machine = kubelet.machineOf(name);
    if (!node) return report.nodeGone(machine, { running: !kubelet.isOff(machine) });
    for (const taint of node.spec?.taints ?? []) {
      const old = previous?.spec?.taints?.find((other) => taintId(other) === taintId(taint));
      // A changed value can end a pod's toleration as surely as a new taint can. Ageing rewrites values too.
      const isNew = !old || (old.value !== taint.value && isController(party()));
      if (isNew) taintedBy.set(`${name}/${taintId(taint)}`, party());
    }
    const problems = node.status?.conditions?.filter(({ type, status }) => type !== 'Ready' && status === 'True');
    report.node(machine, {
      ready: isReady(node),
      cordoned: node.spec?.unschedulable === true,
      taints: [...new Set(hardTaints(node).map(({ key }) => key))],
      shielded: isShielded(node),
      problems: problems?.map(({ type }) => type) ?? [],
    });
  });

  return ({ spec: { nodeName = '', tolerations } }) =>
    nodes
      .get(nodeName)
      ?.spec?.taints?.filter((taint) => Number.isFinite(secondsTolerated(taint, tolerations)))
      .map((taint) => taintedBy.get(`${nodeName}/${taintId(taint)}`))
      .find((author) => author && isController(author));
}

function observePods(observation: Observation, taintAuthor: (pod: Pod) => Party | undefined) {
  const { objectCache, kubelet, report, party, now } = observation;
  /** When each stopping pod's grace period runs out. After that it is no harm to end the pod in any way. */
  const deadlines = new Map<string, number>();
  /** Pods that have ended, though their objects remain. */
  const ended = new Set<string>();
  const isOverdue = (name: string) => now() >= (deadlines.get(name) ?? Number.POSITIVE_INFINITY) - ROUNDING_MS;

  kubelet.onPowerOff((machine) => {
    for (const { metadata } of kubelet.boundPods(machine)) {
      ended.add(metadata.name);
      report.podEnded(metadata.name, { how: isOverdue(metadata.name) ? 'stopped' : 'killed' });
    }
  });

  objectCache.of<Pod>(PODS).subscribe((pod, previous, name, write) => {
    if (pod && !pod.metadata.deletionTimestamp) {
      const { nodeName, terminationGracePeriodSeconds: grace } = pod.spec;
      const machine = nodeName && kubelet.machineOf(nodeName);
      if (!ended.has(name))
        report.pod(name, { load: loadOf(pod), machine, app: pod.metadata.labels?.[APP_LABEL], grace });
      return;
    }
    const grace = pod?.metadata.deletionGracePeriodSeconds ?? 0;
    const evicted = write.subresource === 'eviction';
    if (party() === 'scenario' && !evicted && grace === 0) report.podEnded(name, { how: 'removed' });
    else if (!previous?.metadata.deletionTimestamp) {
      deadlines.set(name, now() + grace * 1000);
      const forTaint = party() === 'platform' && conditionOf(previous, 'DisruptionTarget')?.reason === TAINT_DELETION;
      const orderedBy = (forTaint && previous && taintAuthor(previous)) || party();
      report.podEnded(name, evicted ? { how: 'evicted', grace } : { how: 'deleted', grace, orderedBy });
    } else if (!pod || grace !== previous.metadata.deletionGracePeriodSeconds) {
      if (isController(party()) && !isOverdue(name))
        report.podEnded(name, { how: 'deleted', grace, orderedBy: party() });
      else if (grace === 0) report.podEnded(name, { how: 'stopped' });
    }
    if (pod) return;
    deadlines.delete(name);
    ended.delete(name);
  });
}
