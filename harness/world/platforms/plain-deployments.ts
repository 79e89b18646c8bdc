import type { Instance } from '../../../fakes/cloud/cloud.ts';
import type { NodeIdentity } from '../../../fakes/cloud/run-hosts.ts';
import type { KubeObject, ObjectMeta } from '../../../fakes/kubernetes/api.ts';
import { ownedBy } from '../../../fakes/kubernetes/metadata.ts';
import type { Kind } from '../../../fakes/kubernetes/object-cache.ts';
import { type MachineForm, runMachines } from '../../../fakes/machines/run-machines.ts';
import type { MachineFacts } from '../../model/facts.ts';
import { startCloudFleet } from './cloud-fleet.ts';
import { type MachineApi, machineNamer, replicasOf } from './machine-api.ts';
import type { ControlPlane, Resize, World } from './platform.ts';

/** How one machine API represents pools and machines as Kubernetes objects. */
export interface Dialect extends Pick<MachineApi, 'poolOf' | 'isMarked'> {
  kinds: Record<'deployments' | 'sets' | 'machines', Kind>;
  labelsOf(pool: string): Record<string, string>;
  /** The spec of a pool's deployment and set, but for replicas and selector. */
  specOf(pool: string): object;
  setAnnotations: Record<string, string>;
  limitAnnotations(limits: Resize): Record<string, string>;
  limitsOf(deployment: KubeObject): { min: number; max: number };
  form(metadata: (instance: Instance) => Partial<ObjectMeta>): MachineForm;
  identify(machine: string): NodeIdentity;
  factsOf(machine: KubeObject): MachineFacts;
  markPatch(marked: boolean): object;
}

/** With an autoscaler alone under test, the harness plays the machine controller: a pool is a deployment of one set. */
export function plainDeployments(world: World, dialect: Dialect): ControlPlane {
  const { objectCache, report, platformTasks, kubelet } = world;
  const { kinds, poolOf, isMarked, labelsOf, limitAnnotations } = dialect;
  const deployments = objectCache.of(kinds.deployments);
  const sets = objectCache.of(kinds.sets);
  const machines = objectCache.of(kinds.machines);
  const { cloud, populate, operations } = startCloudFleet(world, {
    identify: ({ name }) => dialect.identify(name),
    isMarked: (name) => [machines.get(name)].some((machine) => machine && isMarked(machine)),
  });

  const form = dialect.form(({ group }) => ({
    labels: labelsOf(group),
    ownerReferences: ownedBy(sets.get(group) as KubeObject),
  }));
  runMachines({ cloud, machines, platformTasks, form, drain: kubelet.drain });

  async function passDown(pool: string) {
    const replicas = cloud.group(pool)?.desired;
    await sets.patch(pool, { spec: { replicas } });
    for (const objects of [sets, deployments]) await objects.patch(pool, { status: { replicas } }, 'status');
  }

  deployments.subscribe((deployment, previous, pool) => {
    if (!deployment) return;
    const settings = { desired: replicasOf(deployment), ...dialect.limitsOf(deployment) };
    report.pool(pool, settings);
    if (previous && settings.desired === replicasOf(previous)) return;
    if (previous) cloud.update(pool, settings);
    platformTasks.schedule({ key: `deployment/${pool}`, stage: 'reconcile', pool, run: () => passDown(pool) });
  });
  machines.subscribe((machine, _previous, name) => report.machine(name, machine && dialect.factsOf(machine)));

  return {
    ...operations,
    namer: machineNamer({ pools: deployments, sets, machines, poolOf, isMarked }),
    async build(pool) {
      const { name, desired, min, max } = pool;
      const labels = labelsOf(name);
      const spec = { ...dialect.specOf(name), replicas: desired, selector: { matchLabels: labels } };
      const deployment = await deployments.create({
        metadata: { name, labels, annotations: limitAnnotations(pool) },
        spec,
      });
      const annotations = dialect.setAnnotations;
      await sets.create({ metadata: { name, labels, annotations, ownerReferences: ownedBy(deployment) }, spec });
      cloud.addGroup(name, { desired, min, max, protectNew: false });
      populate(pool);
    },
    scale: (pool, change) =>
      deployments.patch(pool, {
        metadata: { annotations: limitAnnotations(change) },
        spec: { replicas: change.desired },
      }),
    mark: (machine, marked) => machines.patch(machine, dialect.markPatch(marked)),
    objectOf: (subject, name) => [subject === 'pool' ? deployments : machines, name],
  };
}
