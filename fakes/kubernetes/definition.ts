import type { KubeObject } from './api.ts';
import type { Kind } from './object-cache.ts';

/** A CustomResourceDefinition that accepts any fields, with a status subresource and, if asked, a scale. */
export function looseDefinition(
  kind: Kind,
  options: { scale?: boolean; labels?: Record<string, string> } = {},
): KubeObject {
  const [group, version] = kind.apiVersion.split('/');
  const scale = { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${kind.resource}.${group}`, labels: options.labels },
    spec: {
      group,
      scope: kind.clusterWide ? 'Cluster' : 'Namespaced',
      names: {
        kind: kind.kind,
        listKind: `${kind.kind}List`,
        plural: kind.resource,
        singular: kind.kind.toLowerCase(),
      },
      versions: [
        {
          name: version,
          served: true,
          storage: true,
          schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
          subresources: { status: {}, ...(options.scale && { scale }) },
        },
      ],
    },
  };
}
