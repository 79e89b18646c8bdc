import type { Host, Kubelet } from '../kubernetes/actors/kubelet.ts';
import type { KubeObject } from '../kubernetes/api.ts';
import { holds, withFinalizer } from '../kubernetes/metadata.ts';
import type { ObjectCache } from '../kubernetes/object-cache.ts';
import { followStages, INFRASTRUCTURE_FINALIZER, type Step } from '../machines/follow-stages.ts';
import { providerIdOf } from '../machines/provider-id.ts';
import type { PlatformTasks } from '../platform-tasks.ts';
import { DIALECTS } from './dialects.ts';
import { kindsOf, type Machine, poolOf, type Version } from './objects.ts';

export interface ProviderOptions {
  objectCache: ObjectCache;
  platformTasks: PlatformTasks;
  kubelet: Kubelet;
  version: Version;
}

export function hostOf(machine: KubeObject): Host {
  const { name } = machine.metadata;
  return { machine: name, pool: poolOf(machine) ?? '', providerId: providerIdOf(name) };
}

/** Starts the server behind a FakeMachine, and marks the FakeMachine as provisioned. */
export async function provision(
  { objectCache, version }: Pick<ProviderOptions, 'objectCache' | 'version'>,
  server: KubeObject,
  machine: string,
): Promise<void> {
  const servers = objectCache.of(kindsOf(version).servers);
  const metadata = withFinalizer(server, INFRASTRUCTURE_FINALIZER, true);
  await servers.patch(server.metadata.name, { metadata, spec: { providerID: providerIdOf(machine) } });
  await servers.patch(server.metadata.name, { status: DIALECTS[version].provisioned }, 'status');
}

/**
 * The infrastructure provider. It starts a server for each FakeMachine that a Machine refers to, and ends it when the
 * FakeMachine is deleted, without asking whether it was drained. Deleting the Node is the machine controller's job.
 */
export function runProvider(options: ProviderOptions): void {
  const { objectCache, platformTasks, kubelet, version } = options;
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
    if (!started) return { stage: 'launch', pool, run: () => provision(options, server, name) };
    return { stage: 'register', pool, run: () => kubelet.register(hostOf(machine)) };
  }

  async function release(server: KubeObject, machine: Machine) {
    // A Node that joined too late for the controller to know of it is left to the cloud's own node controller.
    if (!machine.status?.nodeRef) await kubelet.removeNode(machine.metadata.name);
    await servers.patch(server.metadata.name, { metadata: withFinalizer(server, INFRASTRUCTURE_FINALIZER, false) });
  }

  const look = followStages(platformTasks, nextStep);
  machines.subscribe((machine, _previous, name) => {
    if (!machine) return;
    owners.set(machine.spec.infrastructureRef.name, machine);
    serverNames.set(name, machine.spec.infrastructureRef.name);
    look(name);
  });
  servers.subscribe((_server, _previous, name) => {
    const owner = owners.get(name);
    if (owner) look(owner.metadata.name);
  });
}
