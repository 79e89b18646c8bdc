import { isMarked, kindsOf, type Version } from '../../../../fakes/cluster-api/objects.ts';
import { NODES } from '../../../../fakes/kubernetes/actors/objects.ts';
import type { Collection, ObjectCache } from '../../../../fakes/kubernetes/object-cache.ts';
import { isDeleting } from '../../../../fakes/machines/ownership.ts';
import { forRole, type WriteRule } from '../../gateway/writes/rule.ts';
import { onLostServer } from '../cluster-api/lost-servers.ts';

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

/** The writes to Cluster API's objects whose consequences are played. */
export function clusterApiWrites(objectCache: ObjectCache, version: Version): WriteRule[] {
  const kinds = kindsOf(version);
  const of = (kind: keyof typeof kinds) => objectCache.of(kinds[kind]);
  const lost = new Set<string>();
  onLostServer(objectCache, version, (_machine, server) => lost.add(server));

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
      whyNotPlayed: (server) =>
        lost.has(server.metadata.name) && !isDeleting(server) ? 'which replaces the server under a Machine' : undefined,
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
