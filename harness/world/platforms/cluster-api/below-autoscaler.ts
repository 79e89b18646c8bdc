import { CLUSTER_NAME, kindsOf, labelsOf, poolOf, type Version } from '../../../../fakes/cluster-api/objects.ts';
import { clusterApiForm, MACHINE_ANNOTATION } from '../../../../fakes/machines/cluster-api-form.ts';
import { providerIdOf } from '../../../../fakes/machines/provider-id.ts';
import { plainDeployments } from '../plain-deployments.ts';
import type { ControlPlane, World } from '../platform.ts';
import { isMarked, machineFacts, markPatch } from './machine-facts.ts';
import { limitAnnotations, limitsOf } from './size-limits.ts';

export function belowAutoscaler(world: World, version: Version): ControlPlane {
  const clusterName = CLUSTER_NAME;
  return plainDeployments(world, {
    kinds: kindsOf(version),
    labelsOf,
    poolOf,
    isMarked,
    markPatch,
    limitAnnotations,
    limitsOf,
    specOf: (pool) => ({ clusterName, template: { metadata: { labels: labelsOf(pool) }, spec: { clusterName } } }),
    // cluster-autoscaler 1.35 takes a set without a revision for the old half of a rollout.
    setAnnotations: { 'machinedeployment.clusters.x-k8s.io/revision': '1' },
    form: (metadata) => clusterApiForm({ clusterName, metadata, nodeName: world.kubelet.nodeName }),
    identify: (machine) => ({
      providerId: providerIdOf(machine),
      annotations: {
        [MACHINE_ANNOTATION]: machine,
        'cluster.x-k8s.io/cluster-name': clusterName,
        'cluster.x-k8s.io/cluster-namespace': world.objectCache.namespace,
      },
    }),
    factsOf: (machine) => machineFacts(machine, poolOf(machine) ?? ''),
  });
}
