import { withValue } from '../json.ts';
import { isDnsLabel } from '../names.ts';
import type { ResourceType } from '../resource-type.ts';

/** These exist from the start and cannot be deleted. */
export const SYSTEM_NAMESPACES = ['default', 'kube-public', 'kube-system'];

export const namespaceRules: Partial<ResourceType> = {
  namespaced: false,
  shortNames: ['ns'],
  status: true,
  actions: ['finalize'],
  fields: { 'status.phase': '' },
  isName: isDnsLabel,
  firstStatus: () => ({ phase: 'Active' }),
  defaults(namespace) {
    const { name, labels } = namespace.metadata;
    return withValue(namespace, 'metadata.labels', { ...labels, 'kubernetes.io/metadata.name': name });
  },
};
