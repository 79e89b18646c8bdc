import type { Load } from '../../../../fakes/kubernetes/actors/objects.ts';
import { type Resources, resourcesOf } from '../../../../fakes/kubernetes/actors/quantities.ts';
import type { Role } from '../../../model/event.ts';
import { type InputRecord, ofKind } from '../input/kinds.ts';
import { countAt, listAt, mapAt, textAt, valueAt } from '../input/record.ts';

export interface Budget {
  realName: string;
  /** How many of its pods may be evicted while all are healthy. */
  allows: number;
}

export interface Pod {
  load: Load;
  requests: Resources;
  graceSeconds: number;
  budget?: Budget;
}

/** The running pods by the name of their Node. A static pod counts as a DaemonSet's, because a drain ignores both. */
export function podsByNode(records: readonly InputRecord[], role: Role): Map<string, Pod[]> {
  const running = ofKind(records, 'pod').filter(
    ({ data }) =>
      textAt(data, 'spec.nodeName') && !['Succeeded', 'Failed'].includes(textAt(data, 'status.phase') ?? ''),
  );
  const budgets = new Map<InputRecord, Budget>();
  for (const record of ofKind(records, 'budget')) {
    const covered = running.filter((pod) => covers(record, pod));
    const budget = budgetOf(record, covered.length);
    for (const pod of covered) if (budget.allows < (budgets.get(pod)?.allows ?? Infinity)) budgets.set(pod, budget);
  }
  const byNode = new Map<string, Pod[]>();
  for (const pod of running) {
    const node = `${textAt(pod.data, 'spec.nodeName')}`;
    const each = listAt(pod.data, 'spec.containers').map((one) => resourcesOf(mapAt(one, 'resources.requests')));
    const graceSeconds = countAt(pod, 'spec.terminationGracePeriodSeconds') ?? 30;
    const described = { load: loadOf(pod, role), requests: sumOf(each), graceSeconds, budget: budgets.get(pod) };
    if (!byNode.get(node)?.push(described)) byNode.set(node, [described]);
  }
  return byNode;
}

export const sumOf = (all: readonly Resources[]): Resources =>
  all.reduce((sum, { cpu, memory }) => ({ cpu: sum.cpu + cpu, memory: sum.memory + memory }), { cpu: 0, memory: 0 });

function loadOf({ data }: InputRecord, role: Role): Load {
  const annotations = mapAt(data, 'metadata.annotations');
  const safeToEvict = annotations['cluster-autoscaler.kubernetes.io/safe-to-evict'];
  const owners = listAt(data, 'metadata.ownerReferences').map((owner) => textAt(owner, 'kind'));
  if (owners.includes('DaemonSet') || 'kubernetes.io/config.mirror' in annotations) return 'daemon';
  // Each controller obeys only its own annotation, and Karpenter evicts a pod that has no owner like any other.
  if (role === 'provisioner')
    return (annotations['karpenter.sh/do-not-disrupt'] ?? 'false') === 'false' ? 'movable' : 'protected';
  if (safeToEvict === 'false') return 'protected';
  return owners.length > 0 || safeToEvict === 'true' ? 'movable' : 'pinned';
}

const namespaceOf = ({ data }: InputRecord) => textAt(data, 'metadata.namespace') ?? 'default';

function covers(budget: InputRecord, pod: InputRecord): boolean {
  const selector = valueAt(budget.data, 'spec.selector');
  if (selector === undefined || namespaceOf(budget) !== namespaceOf(pod)) return false;
  const labels = mapAt(pod.data, 'metadata.labels');
  const meets = (requirement: unknown) => {
    const [value, operator] = [labels[`${textAt(requirement, 'key')}`], textAt(requirement, 'operator')];
    if (operator === 'Exists' || operator === 'DoesNotExist') return (value !== undefined) === (operator === 'Exists');
    return listAt(requirement, 'values').some((one) => `${one}` === value) === (operator === 'In');
  };
  return (
    Object.entries(mapAt(selector, 'matchLabels')).every(([key, value]) => labels[key] === value) &&
    listAt(selector, 'matchExpressions').every(meets)
  );
}

/**
 * A budget may cover another number of pods in the fleet than it did in the cluster. So it is restated as the number of
 * evictions that it allowed, which is what a drain meets.
 */
function budgetOf(record: InputRecord, pods: number): Budget {
  const amount = (path: string) => {
    const text = textAt(record.data, path);
    return text?.endsWith('%') ? Math.ceil((Number.parseInt(text, 10) * pods) / 100) : countAt(record, path);
  };
  const allows = amount('spec.maxUnavailable') ?? Math.max(0, pods - (amount('spec.minAvailable') ?? 0));
  const realName = `${namespaceOf(record)}/${textAt(record.data, 'metadata.name')}`;
  return { realName, allows };
}
