import { isReady, NODES } from '../kubernetes/actors/objects.ts';
import { podsToDrain } from '../machines/create-drain.ts';
import type { Manager } from '../machines/manager.ts';
import { isDeleting, ownerName } from '../machines/ownership.ts';
import { runDeployments } from '../machines/run-deployments.ts';
import { runSets } from '../machines/run-sets.ts';
import { CLUSTER_NAME, GROUP, isMarked, isPaused, kindsOf, type Machine, type Scalable } from './objects.ts';
import { runCluster } from './run-cluster.ts';
import { runMachines } from './run-machines.ts';
import type { Site } from './site.ts';
import { writeMachine, writeSet } from './write-pool.ts';

/** Plays Cluster API's core manager, for the runs in which no machine controller is under test. It does no rollouts. */
export function runManager(site: Site, replacementBootMs?: number): void {
  const { objectCache, workloadCache, kubelet, platformTasks } = site;
  const kinds = kindsOf(site.version);
  const clusters = objectCache.of(kinds.clusters);
  const deployments = objectCache.of(kinds.deployments);
  const sets = objectCache.of(kinds.sets);
  const machines = objectCache.of<Machine>(kinds.machines);

  /** A Node whose readiness is Unknown is not held against its Machine, though one that is not ready or has gone is. */
  function isHealthy({ metadata, status }: Machine): boolean {
    const node = status?.nodeRef && kubelet.node(metadata.name);
    if (!node) return false;
    return !node.status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'False');
  }

  const manager: Manager<Machine> = {
    deployments,
    sets,
    machines,
    finalizers: { deployment: `${GROUP}/machinedeployment`, set: `${GROUP}/machineset` },
    replacementBootMs,
    poolOf: site.poolOf,
    isPaused: (object) => isPaused(object, clusters.get(CLUSTER_NAME)),
    // A Machine counts until it has gone, so its replacement comes only then.
    fillsReplica: () => true,
    isReady(machine) {
      const node = kubelet.node(machine.metadata.name);
      return Boolean(machine.status?.nodeRef && node && isReady(node) && !isDeleting(machine));
    },
    // Among equals the real controller goes by name or age, which say nothing of pods. The worst case is played.
    rank: (machine) => [
      ...[!isDeleting(machine), !isMarked(machine), isHealthy(machine)].map(Number),
      -podsToDrain(kubelet, machine.metadata.name).length,
    ],
    createSet: (deployment) => writeSet(site, deployment as Scalable, (deployment as Scalable).spec),
    createMachine: (set, name) => writeMachine(site, set as Scalable, { name, running: false }),
    deleteMachine: ({ metadata }) => machines.delete(metadata.name),
  };

  // The sets come first, so that a set that somebody else resizes acts on it before its deployment sets it back.
  const lookAtSet = runSets(platformTasks, manager);
  const lookAtDeployment = runDeployments(platformTasks, manager);
  const lookAtMachine = runMachines(site);
  runCluster(site);

  workloadCache.of(NODES).subscribe((node, previous, name) => {
    if (node && previous && isReady(node) === isReady(previous)) return;
    lookAtSet(ownerName(machines.get(kubelet.machineOf(name)), sets));
  });
  clusters.subscribe(() => {
    for (const { metadata } of deployments.all()) lookAtDeployment(metadata.name);
    for (const { metadata } of sets.all()) lookAtSet(metadata.name);
    for (const { metadata } of machines.all()) lookAtMachine(metadata.name);
  });
}
