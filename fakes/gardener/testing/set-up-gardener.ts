import { createKubelet } from '../../kubernetes/actors/kubelet.ts';
import { createWorkloads } from '../../kubernetes/actors/workloads.ts';
import { createKubernetes } from '../../kubernetes/create-kubernetes.ts';
import { looseDefinition } from '../../kubernetes/definition.ts';
import { createObjectCache } from '../../kubernetes/object-cache.ts';
import { createCapacity } from '../../machines/capacity.ts';
import { createPlatformTasks } from '../../platform-tasks.ts';
import { seededRandom } from '../../random.ts';
import { createVirtualClock } from '../../time/virtual-clock.ts';
import { DEPLOYMENTS, MACHINES, type Machine, SETS } from '../objects.ts';
import { runInfrastructure } from '../run-infrastructure.ts';
import { writePool } from '../write-pool.ts';

/** The infrastructure under the pool `workers`, whose machine `a` runs and whose machine `b` is yet to launch. */
export async function setUpGardener() {
  const clock = createVirtualClock();
  const random = seededRandom(1);
  const api = createKubernetes({ clock, random });
  for (const kind of [DEPLOYMENTS, SETS, MACHINES]) {
    const path = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';
    await api.call({ method: 'POST', path, body: looseDefinition(kind) });
  }
  const objectCache = createObjectCache(api, 'default');
  const platformTasks = createPlatformTasks({ clock, random });
  const world = { clock, objectCache, platformTasks, kubelet: createKubelet({ objectCache, platformTasks, clock }) };
  const capacity = createCapacity();
  runInfrastructure(world, { capacity, waitsFor: () => true });
  const machines = [
    { name: 'a', running: true },
    { name: 'b', running: false },
  ];
  const machineSpec = { healthTimeout: '1m', failedMachinePreserveTimeout: '1h', machinePreserveTimeout: '1h' };
  await writePool(world, {
    name: 'workers',
    machineSpec,
    replicas: 2,
    maxSurge: 1,
    maxUnavailable: 0,
    sets: [{ machines }],
  });
  return {
    ...world,
    capacity,
    workloads: createWorkloads(world),
    machines: objectCache.of<Machine>(MACHINES),
    settle: () => clock.advance(1000),
  };
}
