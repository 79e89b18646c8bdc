import { kindsOf, type Version } from '../../../../fakes/cluster-api/objects.ts';
import { NODES } from '../../../../fakes/kubernetes/actors/objects.ts';
import type { ObjectCache } from '../../../../fakes/kubernetes/object-cache.ts';
import { forRole, type WriteRule } from '../../gateway/writes/rule.ts';

/** cluster-autoscaler has written the mark under both names. The first is the one that Cluster API reads. */
export const DELETE_MARKS = [
  'metadata.annotations[cluster.x-k8s.io/delete-machine]',
  'metadata.annotations[cluster.k8s.io/delete-machine]',
];

/** What a manager keeps on the objects that it reconciles. It alone reads these back. */
const BOOKKEEPING = [
  'status',
  'metadata.ownerReferences',
  'metadata.finalizers[*cluster.x-k8s.io*]',
  'metadata.labels[*cluster.x-k8s.io/*]',
  'metadata.annotations[*.x-k8s.io/*]',
];
const POOL_LABEL = 'metadata.labels[cluster.x-k8s.io/deployment-name]';
/** The operator's settings, which a controller must not change to suit itself. */
const SIZE_LIMITS = 'metadata.annotations[cluster.x-k8s.io/cluster-api-autoscaler-*]';
/** A provider stops reconciling an object that has either of these. The one that the harness plays does not. */
const PROVIDER_SWITCHES = [
  'metadata.annotations[cluster.x-k8s.io/paused]',
  'metadata.annotations[cluster.x-k8s.io/managed-by]',
];

/** The writes to Cluster API's objects whose consequences are played. */
export function clusterApiWrites(objectCache: ObjectCache, version: Version): WriteRule[] {
  const kinds = kindsOf(version);
  const of = (kind: keyof typeof kinds) => objectCache.of(kinds[kind]);

  const autoscaler: WriteRule[] = [
    { on: of('deployments'), fields: ['spec.replicas'] },
    { on: of('machines'), verbs: ['delete'], fields: DELETE_MARKS },
  ];
  const machineController: WriteRule[] = [
    { on: of('clusters'), fields: BOOKKEEPING, except: PROVIDER_SWITCHES },
    { on: of('controlPlanes'), fields: ['metadata.ownerReferences', 'metadata.labels'] },
    { on: of('templates'), fields: ['metadata.ownerReferences', 'metadata.labels'] },
    { on: of('deployments'), fields: BOOKKEEPING, except: [SIZE_LIMITS] },
    {
      on: of('sets'),
      verbs: ['create', 'delete'],
      fields: [...BOOKKEEPING, 'metadata.labels', 'metadata.annotations', 'spec'],
      except: [POOL_LABEL, 'spec.template.spec.infrastructureRef.name'],
    },
    {
      on: of('machines'),
      verbs: ['create', 'delete'],
      fields: [...BOOKKEEPING, 'metadata.labels', 'metadata.annotations', 'spec'],
      except: [POOL_LABEL, 'spec.infrastructureRef.name', 'spec.providerID'],
    },
    // A Machine takes its provider ID from its server, once.
    { on: of('machines'), fields: ['spec.providerID'], when: ({ before }) => !before },
    {
      on: of('servers'),
      verbs: ['create', 'delete'],
      fields: ['metadata.ownerReferences', 'metadata.labels', 'metadata.annotations'],
      except: PROVIDER_SWITCHES,
    },
    {
      on: objectCache.of(NODES),
      fields: ['metadata.annotations[*cluster.x-k8s.io/*]', 'metadata.labels[*cluster.x-k8s.io/*]'],
    },
  ];
  return [...forRole('autoscaler', autoscaler), ...forRole('machine-controller', machineController)];
}
