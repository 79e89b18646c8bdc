import { kindsOf, type Machine, type Version } from '../../../fakes/cluster-api/objects.ts';
import { isReady } from '../../../fakes/kubernetes/actors/objects.ts';
import { probeStatus } from '../machine-api.ts';
import type { ControlPlane, World } from '../platform.ts';
import { isMarked } from './machine-facts.ts';

// v1.14 writes no status when `observedGeneration` is all that differs, so a field that it works out in every turn is
// spoilt as well. A Machine's is not erased, because v1beta2 refuses an empty status.
const SPOILT = { above: { selector: null }, machine: { phase: 'Unknown' } };

const healthOf = ({ status }: Machine) => status?.conditions?.find(({ type }) => type === 'NodeHealthy')?.status;

/**
 * Cluster API is a chain of reconcilers, each with its own queue: a set learns of a Node only from what was written on
 * the Machine. A set that answers may therefore know nothing yet. So each Machine that has changed must answer too,
 * which shows that the cache they share has caught up, and must first have said what is true of its Node.
 */
export function createProbe({ mirror, kubelet, backstage }: World, version: Version): ControlPlane['probe'] {
  const kinds = kindsOf(version);
  const machines = mirror.of<Machine>(kinds.machines);
  const servers = mirror.of(kinds.servers);
  const answeredIn = new Map<string, string>();
  let spoilt = new Set<string>();

  // A turn that began before the probe can still write a new phase, and so leave the next one nothing to repair.
  machines.subscribe((machine, _previous, name) => {
    const { phase, observedGeneration } = machine?.status ?? {};
    if (phase === SPOILT.machine.phase || !spoilt.delete(name) || observedGeneration !== undefined) return;
    backstage.follow(() => machines.patch(name, { status: SPOILT.machine }, 'status'));
  });

  function stateOf(machine: Machine): string {
    const { metadata, spec, status } = machine;
    const below = [servers.get(spec.infrastructureRef.name), kubelet.node(metadata.name)];
    const versions = below.map((object) => object?.metadata.resourceVersion);
    return [metadata.generation, isMarked(machine), status?.nodeRef?.name, healthOf(machine), ...versions].join();
  }

  function isDue(machine: Machine): boolean {
    const { name, deletionTimestamp } = machine.metadata;
    // A deletion polls, and a probe saves it the wait.
    if (deletionTimestamp) return true;
    // Every look at a Machine that has lost its Node ends in an error, and so is never answered.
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
    const due = new Map(
      [...machines.all()].filter((one) => !lagging && isDue(one)).map((one) => [one.metadata.name, stateOf(one)]),
    );
    const current = () => [...due.keys()].flatMap((name) => machines.get(name) ?? []);
    const machinesAnswered = await probeStatus([{ ...machines, all: () => current().values() }], SPOILT.machine);
    spoilt = new Set(due.keys());
    const restAnswered = await probeStatus([mirror.of(kinds.sets), mirror.of(kinds.deployments)], SPOILT.above);
    return () => {
      if (!restAnswered() || !machinesAnswered() || !current().every(showsItsNode)) return false;
      for (const [name, state] of due) answeredIn.set(name, state);
      return true;
    };
  };
}
