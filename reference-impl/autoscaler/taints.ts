import type { V1Taint, V1Toleration } from '@kubernetes/client-node';

export type Taint = Pick<V1Taint, 'key' | 'value' | 'effect'>;

/** Leaves out `PreferNoSchedule`, which never keeps a pod from being scheduled. */
export function hardTaints(taints: Taint[] = []): Taint[] {
  return taints.filter(({ effect }) => effect !== 'PreferNoSchedule');
}

export function tolerates(tolerations: V1Toleration[], taint: Taint): boolean {
  return tolerations.some(
    ({ key, operator, value = '', effect }) =>
      (!key || key === taint.key) &&
      (!effect || effect === taint.effect) &&
      (operator === 'Exists' || value === (taint.value ?? '')),
  );
}
