import { isMarked, kindsOf, type Machine, type Version } from '../../../../fakes/cluster-api/objects.ts';
import { isReady } from '../../../../fakes/kubernetes/actors/objects.ts';
import type { ControlPlane, World } from '../platform.ts';
import { probeKind } from './probe-kind.ts';
import { probeOwners } from './probe-owners.ts';

const healthOf = ({ status }: Machine) => status?.conditions?.find(({ type }) => type === 'NodeHealthy')?.status;

/**
 * Cluster API is a chain of reconcilers, each with its own queue: a set learns of a Node only from what was written on
 * the Machine. A set may therefore answer a probe before it has learnt of a change. So each Machine that has changed is
 * probed too, which shows that the reconcilers' shared cache has caught up, and its status must show its Node's health.
 */
export function createProbe(world: World, version: Version): ControlPlane['probe'] {
  const { objectCache, kubelet } = world;
  const kinds = kindsOf(version);
  const machines = objectCache.of<Machine>(kinds.machines);
  const servers = objectCache.of(kinds.servers);
  const askMachines = probeKind(world, kinds.machines, 'phase');
  const askOwners = probeOwners(world, version);
  const answeredIn = new Map<string, string>();

  function stateOf(machine: Machine): string {
    const { metadata, spec, status } = machine;
    const below = [servers.get(spec.infrastructureRef.name), kubelet.node(metadata.name)];
    const versions = below.map((object) => object?.metadata.resourceVersion);
    return [metadata.generation, isMarked(machine), status?.nodeRef?.name, healthOf(machine), ...versions].join();
  }

  function isDue(machine: Machine): boolean {
    const { name, deletionTimestamp } = machine.metadata;
    // The manager polls a Machine that is being deleted. A probe makes it look now, without waiting for the next poll.
    if (deletionTimestamp) return true;
    // Reconciling a Machine that has lost its Node always ends in an error, so a probe of it would never be answered.
    if (machine.status?.nodeRef && !kubelet.node(name)) return false;
    return answeredIn.get(name) !== stateOf(machine);
  }

  function showsItsNode(machine: Machine): boolean {
    const node = kubelet.node(machine.metadata.name);
    if (!node || machine.metadata.deletionTimestamp) return true;
    const truth = isReady(node) ? 'True' : 'False';
    return machine.status?.nodeRef !== undefined && (healthOf(machine) ?? truth) === truth;
  }

  return async ({ lagging }) => {
    const due = lagging ? [] : [...machines.all()].filter(isDue);
    const states = new Map(due.map((machine) => [machine.metadata.name, stateOf(machine)]));
    const machinesAnswered = await askMachines(due);
    const ownersAnswered = await askOwners(lagging);
    const current = () => due.flatMap(({ metadata }) => machines.get(metadata.name) ?? []);
    return () => {
      if (!ownersAnswered() || !machinesAnswered() || !current().every(showsItsNode)) return false;
      for (const [name, state] of states) answeredIn.set(name, state);
      return true;
    };
  };
}
