import { NODES } from '../kubernetes/actors/objects.ts';
import type { KubeObject } from '../kubernetes/api.ts';
import { holds } from '../kubernetes/metadata.ts';
import { createDrain } from '../machines/create-drain.ts';
import { isDeleting } from '../machines/ownership.ts';
import { reconciler, type Work } from '../machines/reconciler.ts';
import { setFinalizer } from '../machines/set-finalizer.ts';
import { DIALECTS } from './dialects.ts';
import { CLUSTER_NAME, EXCLUDE_DRAINING, isPaused, kindsOf, MACHINE_FINALIZER, type Machine } from './objects.ts';
import type { Site } from './site.ts';

const hasHook = ({ metadata }: Machine, hook: 'pre-drain' | 'pre-terminate') =>
  Object.keys(metadata.annotations ?? {}).some((key) => key.startsWith(`${hook}.delete.hook.machine.cluster.x-k8s.io`));

/**
 * Plays Cluster API's Machine controller, which links a Machine to its server and its Node, and takes a deleted one
 * apart in the order of the real `reconcileDelete`. Returns the function that makes it look at a Machine again.
 */
export function runMachines({ objectCache, workloadCache, kubelet, platformTasks, version }: Site) {
  const kinds = kindsOf(version);
  const clusters = objectCache.of(kinds.clusters);
  const machines = objectCache.of<Machine>(kinds.machines);
  const servers = objectCache.of(kinds.servers);
  const { nodeRef, drainTimeoutOf } = DIALECTS[version];
  const drain = createDrain({ objectCache: workloadCache, kubelet, platformTasks, look });
  const schedule = reconciler({ platformTasks, id: 'machine', next });

  function link(machine: Machine, server: KubeObject | undefined): Work | undefined {
    const { name } = machine.metadata;
    const providerID = (server?.spec as { providerID?: string } | undefined)?.providerID;
    const linked = machine.status?.nodeRef;
    if (providerID && !machine.spec.providerID && !linked) return () => machines.patch(name, { spec: { providerID } });
    const joined = linked ?? (providerID && kubelet.node(name) ? nodeRef(kubelet.nodeName(name)) : undefined);
    const phaseUnlessDeleting = joined ? 'Running' : providerID ? 'Provisioned' : 'Provisioning';
    const phase = isDeleting(machine) ? 'Deleting' : phaseUnlessDeleting;
    if (phase === machine.status?.phase && joined === linked) return undefined;
    return () => machines.patch(name, { status: { phase, nodeRef: joined } }, 'status');
  }

  function tearDown(machine: Machine, server: KubeObject | undefined): Work | undefined {
    const { name, annotations } = machine.metadata;
    const cluster = clusters.get(CLUSTER_NAME);
    // When the whole Cluster goes, no Node is drained or deleted.
    const minding = machine.status?.nodeRef && cluster && !isDeleting(cluster);
    if (minding && hasHook(machine, 'pre-drain')) return undefined;
    if (minding && server && !isDeleting(server) && annotations?.[EXCLUDE_DRAINING] === undefined) {
      const step = drain(name, drainTimeoutOf(machine));
      if (step !== 'over') return step === 'waiting' ? undefined : step;
    }
    if (hasHook(machine, 'pre-terminate')) return undefined;
    if (server) return isDeleting(server) ? undefined : () => servers.delete(server.metadata.name);
    return async () => {
      if (minding) await kubelet.removeNode(name);
      await setFinalizer(machines, machine, MACHINE_FINALIZER, false)?.();
    };
  }

  function next(name: string): Work | undefined {
    const machine = machines.get(name);
    if (!machine || isPaused(machine, clusters.get(CLUSTER_NAME))) return undefined;
    const server = servers.get(machine.spec?.infrastructureRef?.name);
    if (!isDeleting(machine)) return setFinalizer(machines, machine, MACHINE_FINALIZER, true) ?? link(machine, server);
    return holds(machine, MACHINE_FINALIZER) ? (link(machine, server) ?? tearDown(machine, server)) : undefined;
  }

  function look(name: string) {
    if (next(name)) schedule(name);
  }

  // The sets that are played give a Machine and its FakeMachine one name.
  for (const objects of [machines, servers]) objects.subscribe((_object, _previous, name) => look(name));
  workloadCache.of(NODES).subscribe((_node, _previous, name) => look(kubelet.machineOf(name)));
  return look;
}
