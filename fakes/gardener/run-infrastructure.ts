import type { Kubelet } from '../kubernetes/actors/kubelet.ts';
import { holds, withFinalizer } from '../kubernetes/metadata.ts';
import type { ObjectCache } from '../kubernetes/object-cache.ts';
import { followStages, INFRASTRUCTURE_FINALIZER, type Step } from '../machines/follow-stages.ts';
import { providerIdOf } from '../machines/provider-id.ts';
import type { PlatformTasks } from '../platform-tasks.ts';
import { MACHINES, type Machine, poolOf } from './objects.ts';

export interface InfrastructureOptions {
  objectCache: ObjectCache;
  platformTasks: PlatformTasks;
  kubelet: Kubelet;
}

/**
 * The cloud below a machine controller. It starts a VM for each Machine, whose kubelet then registers a Node. It ends
 * the VM when the Machine is being deleted and every other finalizer has gone, and does not ask whether it was drained.
 */
export function runInfrastructure({ objectCache, platformTasks, kubelet }: InfrastructureOptions): void {
  const machines = objectCache.of<Machine>(MACHINES);
  const registered = new Set<string>();

  function nextStep(name: string): Step | undefined {
    const machine = machines.get(name);
    if (!machine) return void registered.delete(name);
    const { deletionTimestamp, finalizers = [] } = machine.metadata;
    const pool = poolOf(machine);
    const providerId = providerIdOf(name);
    const finalize = (present: boolean) => withFinalizer(machine, INFRASTRUCTURE_FINALIZER, present);

    if (!deletionTimestamp) {
      if (!holds(machine, INFRASTRUCTURE_FINALIZER)) {
        const run = () => machines.patch(name, { metadata: finalize(true), spec: { providerID: providerId } });
        return { stage: 'launch', pool, run };
      }
      // A Node that somebody has removed does not come back.
      if (kubelet.node(name)) registered.add(name);
      if (registered.has(name) || kubelet.isOff(name)) return undefined;
      return { stage: 'register', pool, run: () => kubelet.register({ machine: name, pool, providerId }) };
    }
    if (finalizers.join() !== INFRASTRUCTURE_FINALIZER) return undefined;
    if (!kubelet.isOff(name)) return { stage: 'terminate', pool, run: () => kubelet.powerOff(name) };
    const run = () => kubelet.removeNode(name).then(() => machines.patch(name, { metadata: finalize(false) }));
    return { stage: 'node-removal', pool, run };
  }

  const look = followStages(platformTasks, nextStep);
  machines.subscribe((_machine, _previous, name) => look(name));
}
