import { listAt, recordAt, textAt } from '../json.ts';
import { isLabelValue, isQualifiedName } from '../names.ts';
import type { ResourceType } from '../resource-type.ts';
import { type Cause, forbiddenValue, invalidValue, unsupportedValue } from '../status.ts';

const EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];

export const nodeRules: Partial<ResourceType> = {
  namespaced: false,
  shortNames: ['no'],
  status: true,
  fields: { 'spec.unschedulable': 'false' },
  // A kubelet registers its node with the status filled in.
  firstStatus: (node) => node.status,
  defaults(node) {
    const spec = recordAt(node, 'spec');
    const status = recordAt(node, 'status');
    return {
      ...node,
      spec: { ...spec, unschedulable: spec.unschedulable || undefined },
      status: { ...status, allocatable: status.allocatable ?? status.capacity },
    };
  },
  validate(node, previous) {
    const causes = validateTaints(listAt(node, 'spec.taints'));
    const providerId = textAt(previous, 'spec.providerID');
    if (providerId && providerId !== textAt(node, 'spec.providerID')) {
      causes.push(forbiddenValue('spec.providerID', 'node updates may not change providerID except from "" to valid'));
    }
    return causes;
  },
};

/** The real server reports faults in taints under `metadata.taints`, although the field is in `spec`. */
function validateTaints(taints: unknown[]): Cause[] {
  const causes: Cause[] = [];
  const seen = new Set<string>();
  for (const [index, taint] of taints.entries()) {
    const field = `metadata.taints[${index}]`;
    const [key, value, effect] = [textAt(taint, 'key'), textAt(taint, 'value'), textAt(taint, 'effect')];
    if (!isQualifiedName(key)) causes.push(invalidValue(`${field}.key`, key, 'must be a qualified name'));
    if (!isLabelValue(value)) causes.push(invalidValue(`${field}.value`, value, 'must be a label value'));
    if (!EFFECTS.includes(effect)) causes.push(unsupportedValue(`${field}.effect`, effect, EFFECTS));
    if (seen.has(`${key}:${effect}`)) {
      const message = `Duplicate value: "${key}": taints must be unique by key and effect pair`;
      causes.push({ reason: 'FieldValueDuplicate', message, field });
    }
    seen.add(`${key}:${effect}`);
  }
  return causes;
}
