import type { Taint, Toleration } from './objects.ts';

export const NOT_READY = 'node.kubernetes.io/not-ready';
export const UNREACHABLE = 'node.kubernetes.io/unreachable';
export const UNSCHEDULABLE = 'node.kubernetes.io/unschedulable';

/** A Node has at most one taint for each pair of key and effect. */
export const taintId = ({ key, effect }: Taint) => `${key}:${effect}`;

/** The first of these tolerations that matches the taint. That is the one whose `tolerationSeconds` counts. */
export function tolerationFor(taint: Taint, tolerations: readonly Toleration[] = []): Toleration | undefined {
  return tolerations.find(
    ({ key, operator, value = '', effect }) =>
      (!effect || effect === taint.effect) &&
      (!key || key === taint.key) &&
      (operator === 'Exists' || value === (taint.value ?? '')),
  );
}

export const toleratesAll = (taints: readonly Taint[], tolerations?: readonly Toleration[]): boolean =>
  taints.every((taint) => tolerationFor(taint, tolerations));

/** How many seconds a pod may stay on a Node with this taint. */
export function secondsTolerated(taint: Taint, tolerations?: readonly Toleration[]): number {
  if (taint.effect !== 'NoExecute') return Number.POSITIVE_INFINITY;
  const toleration = tolerationFor(taint, tolerations);
  return toleration ? Math.max(0, toleration.tolerationSeconds ?? Number.POSITIVE_INFINITY) : 0;
}
