import { RESIZED_AT } from '../../../../fakes/gardener/named-deletions.ts';
import { DEPLOYMENTS, MACHINES, PRIORITY, poolOf, SETS, TRIGGER_DELETION } from '../../../../fakes/gardener/objects.ts';
import { NODES } from '../../../../fakes/kubernetes/actors/objects.ts';
import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import type { ObjectCache } from '../../../../fakes/kubernetes/object-cache.ts';
import { valueAt } from '../../../../fakes/kubernetes/server/json.ts';
import type { Change } from '../../gateway/call.ts';
import { changesBetween } from '../../gateway/writes/changes.ts';
import { forRole, type WriteRule } from '../../gateway/writes/rule.ts';

/** What machine-controller-manager keeps on the objects that it reconciles. */
const BOOKKEEPING = [
  'status',
  'metadata.finalizers[machine.sapcloud.io/*]',
  'metadata.annotations[*machine.sapcloud.io*]',
  'metadata.annotations[deployment.kubernetes.io/*]',
];
const MEMBER = [...BOOKKEEPING, 'metadata.ownerReferences', 'metadata.labels', 'metadata.annotations'];
const POOL_LABEL = 'metadata.labels[name]';
/** A real provider does not drain a Machine that has this label. */
const SKIP_DRAIN = 'metadata.labels[force-deletion]';
/** 1 marks a machine as the one to go, and 3 is the default. Any other would pick a later victim without a mark. */
const PRIORITIES: unknown[] = ['1', '3', undefined];
const KUBELET_CONDITIONS = ['Ready', '*Pressure', 'NetworkUnavailable'].map((type) => `status.conditions[${type}]`);

/** The writes to Gardener's objects whose consequences are played. */
export function gardenerWrites(objectCache: ObjectCache): WriteRule[] {
  const deployments = objectCache.of(DEPLOYMENTS);
  const machines = objectCache.of(MACHINES);

  function matchesTemplate({ path }: Change, machine: KubeObject): boolean {
    const template = { ...machine, spec: valueAt(deployments.get(poolOf(machine)), 'spec.template.spec') };
    return changesBetween(template, machine).every((difference) => difference.path !== path);
  }

  const autoscaler: WriteRule[] = [
    {
      on: deployments,
      fields: ['spec.replicas', ...[TRIGGER_DELETION, RESIZED_AT].map((key) => `metadata.annotations[${key}]`)],
    },
    { on: machines, verbs: ['delete'] },
    { on: machines, fields: [`metadata.annotations[${PRIORITY}]`], when: ({ after }) => PRIORITIES.includes(after) },
  ];
  const machineController: WriteRule[] = [
    // The manager sets the label `freeze` on a deployment or a set that has overshot its size.
    { on: deployments, fields: [...BOOKKEEPING, 'metadata.labels[freeze]'] },
    {
      on: objectCache.of(SETS),
      verbs: ['create', 'delete'],
      fields: [...MEMBER, 'spec'],
      except: [POOL_LABEL, 'spec.template.spec.class'],
      garbageCollected: true,
    },
    {
      on: machines,
      verbs: ['create', 'delete'],
      fields: MEMBER,
      except: [POOL_LABEL, SKIP_DRAIN],
      garbageCollected: true,
    },
    // The provider takes its timeouts from a Machine's spec. A manager only copies them there from the template.
    { on: machines, fields: ['spec'], except: ['spec.class', 'spec.providerID'], when: matchesTemplate },
    {
      on: objectCache.of(NODES),
      fields: [
        'metadata.annotations[*machine.sapcloud.io/*]',
        'metadata.labels[*machine.sapcloud.io/*]',
        'status.conditions',
      ],
      except: KUBELET_CONDITIONS,
    },
  ];
  return [...forRole('autoscaler', autoscaler), ...forRole('machine-controller', machineController)];
}
