import type { V1LabelSelectorRequirement, V1PodDisruptionBudget } from '@kubernetes/client-node';
import type { Pod } from './pod.ts';

export type Budget = V1PodDisruptionBudget;

function meets({ labels }: Pod, { key, operator, values = [] }: V1LabelSelectorRequirement): boolean {
  const value = labels[key];
  if (operator === 'Exists' || operator === 'DoesNotExist') return (value !== undefined) === (operator === 'Exists');
  return (value !== undefined && values.includes(value)) === (operator === 'In');
}

function covers({ metadata, spec }: Budget, pod: Pod): boolean {
  if (metadata?.namespace !== pod.namespace || !spec?.selector) return false;
  const { matchLabels = {}, matchExpressions = [] } = spec.selector;
  return (
    Object.entries(matchLabels).every(([key, value]) => pod.labels[key] === value) &&
    matchExpressions.every((requirement) => meets(pod, requirement))
  );
}

/**
 * Whether an eviction of this pod would be refused now. This only saves tainting a node in vain: the server enforces
 * the budget, whatever was read here.
 */
export function isHeldByBudget(pod: Pod, budgets: Budget[]): boolean {
  return pod.kind === 'movable' && budgets.some((budget) => covers(budget, pod) && !budget.status?.disruptionsAllowed);
}
