import type { Instance } from '../../../fakes/cloud/cloud.ts';
import { CLUSTER_NAME, kindsOf, labelsOf, poolOf, type Version } from '../../../fakes/cluster-api/objects.ts';
import type { KubeObject } from '../../../fakes/kubernetes/api.ts';
import { ownedBy } from '../../../fakes/kubernetes/metadata.ts';
import { clusterApiForm, MACHINE_ANNOTATION, providerIdOf } from '../../../fakes/machines/cluster-api-form.ts';
import { runMachines } from '../../../fakes/machines/run-machines.ts';
import { startCloudFleet } from '../cloud-fleet.ts';
import { machineNamer, replicasOf } from '../machine-api.ts';
import type { ControlPlane, World } from '../platform.ts';
import { isMarked, machineFacts, markPatch } from './machine-facts.ts';
import { limitAnnotations, limitsOf } from './size-limits.ts';

/** With an autoscaler alone under test, the harness plays Cluster API itself: each pool has one set. */
export function belowAutoscaler(world: World, version: Version): ControlPlane {
  const { mirror, report, backstage, kubelet } = world;
  const kinds = kindsOf(version);
  const [deployments, sets, machines] = [
    mirror.of(kinds.deployments),
    mirror.of(kinds.sets),
    mirror.of(kinds.machines),
  ];
  const { cloud, populate, operations } = startCloudFleet(world, {
    identify: ({ name }) => ({
      providerId: providerIdOf(name),
      annotations: {
        [MACHINE_ANNOTATION]: name,
        'cluster.x-k8s.io/cluster-name': CLUSTER_NAME,
        'cluster.x-k8s.io/cluster-namespace': mirror.namespace,
      },
    }),
    isMarked: (name) => isMarked(machines.get(name)),
  });

  const metadata = ({ group }: Instance) => ({
    labels: labelsOf(group),
    ownerReferences: ownedBy(sets.get(group) as KubeObject),
  });
  const form = clusterApiForm({ clusterName: CLUSTER_NAME, metadata, nodeName: kubelet.nodeName });
  runMachines({ cloud, machines, backstage, form, drain: kubelet.drain });

  async function passDown(pool: string) {
    const replicas = cloud.group(pool)?.desired;
    await sets.patch(pool, { spec: { replicas } });
    for (const objects of [sets, deployments]) await objects.patch(pool, { status: { replicas } }, 'status');
  }

  deployments.subscribe((deployment, previous, pool) => {
    if (!deployment) return;
    const settings = { desired: replicasOf(deployment), ...limitsOf(deployment) };
    report.pool(pool, settings);
    if (previous && settings.desired === replicasOf(previous)) return;
    if (previous) cloud.update(pool, settings);
    backstage.schedule({ key: `deployment/${pool}`, stage: 'reconcile', pool, run: () => passDown(pool) });
  });
  machines.subscribe((machine, _previous, name) =>
    report.machine(name, machine && machineFacts(machine, poolOf(machine) ?? '')),
  );

  return {
    ...operations,
    namer: machineNamer({ pools: deployments, sets, machines, poolOf, isMarked }),
    async build(pool) {
      const { name, desired, min, max } = pool;
      const labels = labelsOf(name);
      const template = { metadata: { labels }, spec: { clusterName: CLUSTER_NAME } };
      const spec = { clusterName: CLUSTER_NAME, replicas: desired, selector: { matchLabels: labels }, template };
      const deployment = await deployments.create({
        metadata: { name, labels, annotations: limitAnnotations(pool) },
        spec,
      });
      // cluster-autoscaler 1.35 takes a set without a revision for the old half of a rollout.
      const annotations = { 'machinedeployment.clusters.x-k8s.io/revision': '1' };
      await sets.create({ metadata: { name, labels, annotations, ownerReferences: ownedBy(deployment) }, spec });
      cloud.addGroup(name, { desired, min, max, protectNew: false });
      populate(pool);
    },
    scale: (pool, change) =>
      deployments.patch(pool, {
        metadata: { annotations: limitAnnotations(change) },
        spec: { replicas: change.desired },
      }),
    mark: (machine, marked) => machines.patch(machine, markPatch(marked)),
    objectOf: (subject, name) => [subject === 'pool' ? deployments : machines, name],
  };
}
