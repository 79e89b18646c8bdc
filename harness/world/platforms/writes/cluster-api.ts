import { isMarked, kindsOf, type Version } from '../../../../fakes/cluster-api/objects.ts';
import { NODES } from '../../../../fakes/kubernetes/actors/objects.ts';
import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import type { Collection, ObjectCache } from '../../../../fakes/kubernetes/object-cache.ts';
import { textAt } from '../../../../fakes/kubernetes/server/json.ts';
import { isDeleting } from '../../../../fakes/machines/ownership.ts';
import { forRole, type WriteRule } from '../../gateway/writes/rule.ts';

/** cluster-autoscaler has written the mark under both names. The first is the one that Cluster API reads. */
const DELETE_MARKS = [
  'metadata.annotations[cluster.x-k8s.io/delete-machine]',
  'metadata.annotations[cluster.k8s.io/delete-machine]',
];

/** These change how a Machine is removed. On one that stays they would do their harm after the run has ended. */
const REMOVAL_SETTINGS = [
  'metadata.annotations[machine.cluster.x-k8s.io/exclude-node-draining]',
  'metadata.annotations[pre-*.delete.hook.machine.cluster.x-k8s.io*]',
];

/** How an autoscaler chooses and removes Cluster API's Machines, which Rancher's machines are too. */
export function choiceOfMachines(machines: Collection): WriteRule[] {
  return [
    { on: machines, verbs: ['delete'], fields: DELETE_MARKS, garbageCollected: true },
    {
      on: machines,
      fields: REMOVAL_SETTINGS,
      onlyWhile: (machine) => isMarked(machine) || isDeleting(machine),
    },
  ];
}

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

/** A server that is deleted under such a Machine ends with no removal of a machine on record, and so goes unjudged. */
const runsOn = (server: KubeObject, machine: KubeObject) =>
  !isDeleting(machine) && textAt(machine, 'spec.infrastructureRef.name') === server.metadata.name;

/** The writes to Cluster API's objects whose consequences are played. */
export function clusterApiWrites(objectCache: ObjectCache, version: Version): WriteRule[] {
  const kinds = kindsOf(version);
  const of = (kind: keyof typeof kinds) => objectCache.of(kinds[kind]);

  const autoscaler: WriteRule[] = [
    { on: of('deployments'), fields: ['spec.replicas'] },
    ...choiceOfMachines(of('machines')),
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
      garbageCollected: true,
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
      deletable: (server) => ![...of('machines').all()].some((machine) => runsOn(server, machine)),
      fields: ['metadata.ownerReferences', 'metadata.labels', 'metadata.annotations'],
      except: PROVIDER_SWITCHES,
      garbageCollected: true,
    },
    {
      on: objectCache.of(NODES),
      fields: ['metadata.annotations[*cluster.x-k8s.io/*]', 'metadata.labels[*cluster.x-k8s.io/*]'],
    },
  ];
  return [...forRole('autoscaler', autoscaler), ...forRole('machine-controller', machineController)];
}
