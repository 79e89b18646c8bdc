import type { KubeObject } from '../../api.ts';
import type { LabelSelector } from '../../selectors.ts';
import { isEqual, isRecord, listAt, numberAt, recordAt, textAt, valueAt, withValue } from '../json.ts';
import { isPathSegment } from '../names.ts';
import type { ResourceType } from '../resource-type.ts';
import { invalidValue, requiredValue } from '../status.ts';

export const workloadRules: Partial<ResourceType> = {
  scale: { spec: 'spec.replicas', status: 'status.replicas', selector: 'spec.selector' },
  defaults: (object) => withValue(object, 'spec.replicas', valueAt(object, 'spec.replicas') ?? 1),
  validate(object, previous) {
    const replicas = numberAt(object, 'spec.replicas') ?? 0;
    const selector = valueAt(object, 'spec.selector');
    if (replicas < 0) return [invalidValue('spec.replicas', replicas, 'must be greater than or equal to 0')];
    if (!selector) return [requiredValue('spec.selector')];
    const changed = previous && !isEqual(valueAt(previous, 'spec.selector'), selector);
    return changed ? [invalidValue('spec.selector', selector, 'field is immutable')] : [];
  },
};

const NO_BUDGET = { disruptionsAllowed: 0, currentHealthy: 0, desiredHealthy: 0, expectedPods: 0 };

export const budgetRules: Partial<ResourceType> = {
  shortNames: ['pdb'],
  isName: isPathSegment,
  status: true,
  generation: true,
  needsVersion: true,
  defaults: (budget) => ({ ...budget, status: { ...NO_BUDGET, ...recordAt(budget, 'status') } }),
};

/**
 * Reads a label selector from a stored object. The server does not validate selectors, so any part may be malformed.
 */
export function selectorAt(object: KubeObject, path: string): LabelSelector | undefined {
  const selector = valueAt(object, path);
  if (!isRecord(selector)) return undefined;
  const isText = (value: unknown) => typeof value === 'string';
  const labels = Object.entries(recordAt(selector, 'matchLabels'));
  return {
    matchLabels: Object.fromEntries(labels.map(([key, value]) => [key, isText(value) ? value : ''])),
    matchExpressions: listAt(selector, 'matchExpressions').map((expression) => ({
      key: textAt(expression, 'key'),
      operator: textAt(expression, 'operator'),
      values: listAt(expression, 'values').filter(isText),
    })),
  };
}
