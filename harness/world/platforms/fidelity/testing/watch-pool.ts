import { PODS } from '../../../../../fakes/kubernetes/actors/objects.ts';

const BUDGETS = { apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', resource: 'poddisruptionbudgets' };

/** The acts that a scenario can do to one pool, and a view of that pool that is the same whoever manages it. */
export function watchPool({ world, plane, events }, name) {
  const { objectCache, kubelet, platformTasks } = world;
  const [deployments] = plane.objectOf('pool', name);
  const [machines] = plane.objectOf('machine', name);
  const sets = objectCache.of({ ...deployments.kind, kind: 'MachineSet', resource: 'machinesets' });
  const nameOf = (machine) => `${name}-${machine}`;
  const own = (objects) => [...objects.all()].filter(({ metadata }) => metadata.name.startsWith(`${name}-`));
  const collections = { deployment: deployments, set: sets, machine: machines };
  const objectName = (kind, machine) =>
    ({ deployment: name, set: own(sets)[0]?.metadata.name, machine: nameOf(machine) })[kind];
  const faults = [];

  function stateOf(machine) {
    const object = machines.get(nameOf(machine));
    const node = kubelet.node(nameOf(machine));
    if (!object) return node || !kubelet.isOff(nameOf(machine)) ? 'leaked' : 'gone';
    if (kubelet.isOff(nameOf(machine))) return 'off';
    if (!object.metadata.deletionTimestamp) return 'up';
    return node?.spec.unschedulable ? 'cordoned' : 'deleting';
  }

  return {
    nameOf,
    patch: (kind, patch, machine?) => collections[kind].patch(objectName(kind, machine), patch),
    delete: (kind, machine?) => collections[kind].delete(objectName(kind, machine)),
    setReady: (machine, ready) => kubelet.setReady(nameOf(machine), ready),
    removeNode: (machine) => kubelet.removeNode(nameOf(machine)),
    stall: (stage) => faults.push(platformTasks.stall({ stage, pool: name })),
    limit: () => faults.push(plane.limit({ group: name, remaining: 0 })),
    release() {
      for (const end of faults.splice(0)) end();
    },
    /** Adds a budget that refuses the eviction of the pod on `a`. */
    async addBudget() {
      const labels = { budget: name };
      await objectCache.of(PODS).patch(kubelet.pods(nameOf('a'))[0].metadata.name, { metadata: { labels } });
      const spec = { minAvailable: 1, selector: { matchLabels: labels } };
      await objectCache.of(BUDGETS).create({ metadata: { name }, spec });
    },
    removeBudget: () => objectCache.of(BUDGETS).delete(name),
    view() {
      const deployment = deployments.get(name);
      const ending = events.find(({ type, machine }) => machine === nameOf('a') && /^pod\.(evicted|killed)/.test(type));
      return {
        a: stateOf('a'),
        b: stateOf('b'),
        /** What became of the pod on `a`. */
        pod: ending?.type.replace('pod.', '') ?? 'running',
        /** How many other machines there are. */
        added: own(machines).filter(({ metadata }) => ![nameOf('a'), nameOf('b')].includes(metadata.name)).length,
        sets: own(sets).length,
        replicas: deployment && (deployment.status?.replicas ?? 0),
        ready: deployment && (deployment.status?.readyReplicas ?? 0),
        listed: deployment?.metadata.annotations?.['node.machine.sapcloud.io/trigger-deletion-by-mcm'],
      };
    },
  };
}
