import type { Host } from '../kubernetes/actors/kubelet.ts';
import type { KubeObject } from '../kubernetes/api.ts';
import { holds, withFinalizer } from '../kubernetes/metadata.ts';
import type { Capacity } from '../machines/capacity.ts';
import { followStages, INFRASTRUCTURE_FINALIZER, type Step } from '../machines/follow-stages.ts';
import { providerIdOf } from '../machines/provider-id.ts';
import { DIALECTS } from './dialects.ts';
import { CLUSTER_NAME, GROUP, kindsOf, type Machine } from './objects.ts';
import type { Site } from './site.ts';

/** The Node of a Machine, with the annotations by which an autoscaler finds the one from the other. */
export function hostOf({ objectCache, poolOf }: Site, machine: KubeObject): Host {
  const { name } = machine.metadata;
  const annotations = {
    [`${GROUP}/machine`]: name,
    [`${GROUP}/cluster-name`]: CLUSTER_NAME,
    [`${GROUP}/cluster-namespace`]: objectCache.namespace,
  };
  return { machine: name, pool: poolOf(machine) ?? '', providerId: providerIdOf(name), annotations };
}

/** Starts the server behind a FakeMachine, and marks the FakeMachine as provisioned. */
export async function provision({ objectCache, version }: Site, server: KubeObject, machine: string): Promise<void> {
  const servers = objectCache.of(kindsOf(version).servers);
  const metadata = withFinalizer(server, INFRASTRUCTURE_FINALIZER, true);
  await servers.patch(server.metadata.name, { metadata, spec: { providerID: providerIdOf(machine) } });
  await servers.patch(server.metadata.name, { status: DIALECTS[version].provisioned }, 'status');
}

/**
 * The infrastructure provider. It starts a server for each FakeMachine that a Machine refers to, and ends it when the
 * FakeMachine is deleted, without asking whether it was drained. Deleting the Node is the machine controller's job.
 */
export function runProvider(site: Site, capacity: Capacity): void {
  const { objectCache, platformTasks, kubelet, version, poolOf } = site;
  const machines = objectCache.of<Machine>(kindsOf(version).machines);
  const servers = objectCache.of(kindsOf(version).servers);
  // The Machine of each FakeMachine, whose names may differ. An entry stays after its Machine has gone, because the
  // server may still have to be ended.
  const owners = new Map<string, Machine>();
  const serverNames = new Map<string, string>();
  const registered = new Set<string>();

  function nextStep(name: string): Step | undefined {
    const server = servers.get(serverNames.get(name) ?? '');
    const machine = server && owners.get(server.metadata.name);
    if (!server || !machine) return undefined;
    const pool = poolOf(machine);
    const started = holds(server, INFRASTRUCTURE_FINALIZER);

    if (server.metadata.deletionTimestamp) {
      if (!started) return undefined;
      if (!kubelet.isOff(name)) return { stage: 'terminate', pool, run: () => kubelet.powerOff(name) };
      return { stage: 'node-removal', pool, run: () => release(server, machine) };
    }
    // A Node that somebody has removed does not come back.
    if (kubelet.node(name)) registered.add(name);
    if (machine.metadata.deletionTimestamp || registered.has(name) || kubelet.isOff(name)) return undefined;
    if (started) return { stage: 'register', pool, run: () => kubelet.register(hostOf(site, machine)) };
    if (capacity.isRefused(name)) return undefined;
    return {
      stage: 'launch',
      pool,
      run: async () => void (capacity.take(pool, name) && (await provision(site, server, name))),
    };
  }

  async function release(server: KubeObject, machine: Machine) {
    // The cloud's own node controller removes a Node that the machine controller will not: one that joined too late for
    // it to know of, and one whose Machine has gone.
    if (!machine.status?.nodeRef || !machines.get(machine.metadata.name))
      await kubelet.removeNode(machine.metadata.name);
    await servers.patch(server.metadata.name, { metadata: withFinalizer(server, INFRASTRUCTURE_FINALIZER, false) });
  }

  const look = followStages(platformTasks, nextStep);
  capacity.subscribe(look);
  machines.subscribe((machine, _previous, name) => {
    if (!machine?.spec?.infrastructureRef) return;
    owners.set(machine.spec.infrastructureRef.name, machine);
    serverNames.set(name, machine.spec.infrastructureRef.name);
    look(name);
  });
  servers.subscribe((_server, _previous, name) => {
    const owner = owners.get(name);
    if (owner) look(owner.metadata.name);
  });
}
