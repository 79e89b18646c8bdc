import { holds, withFinalizer } from '../kubernetes/metadata.ts';
import type { Capacity } from '../machines/capacity.ts';
import { followStages, INFRASTRUCTURE_FINALIZER, type Step } from '../machines/follow-stages.ts';
import { providerIdOf } from '../machines/provider-id.ts';
import { MACHINES, type Machine, poolOf } from './objects.ts';
import type { Site } from './site.ts';

interface InfrastructureOptions {
  capacity: Capacity;
  waitsFor(finalizer: string): boolean;
}

/**
 * The cloud below a machine controller. It starts a VM for each Machine, whose kubelet then registers a Node. It ends
 * the VM when the Machine is being deleted and the finalizers that it `waitsFor` have gone, and does not ask whether
 * the machine was drained.
 */
export function runInfrastructure(
  { objectCache, platformTasks, kubelet }: Site,
  { capacity, waitsFor }: InfrastructureOptions,
): void {
  const machines = objectCache.of<Machine>(MACHINES);
  /** The pool of each VM that has been started. An entry stays until the VM has ended and its Node has gone. */
  const started = new Map<string, string>();
  const registered = new Set<string>();

  function bringUp(machine: Machine): Step | undefined {
    const { name } = machine.metadata;
    const pool = poolOf(machine);
    const providerId = providerIdOf(name);
    if (!holds(machine, INFRASTRUCTURE_FINALIZER)) {
      if (capacity.isRefused(name)) return undefined;
      const metadata = withFinalizer(machine, INFRASTRUCTURE_FINALIZER, true);
      async function run() {
        if (!started.has(name) && !capacity.take(pool, name)) return;
        await machines.patch(name, { metadata, spec: { providerID: providerId } });
      }
      return { stage: 'launch', pool, run };
    }
    // A Node that somebody has removed does not come back.
    if (kubelet.node(name)) registered.add(name);
    if (registered.has(name) || kubelet.isOff(name)) return undefined;
    return { stage: 'register', pool, run: () => kubelet.register({ machine: name, pool, providerId }) };
  }

  async function release(name: string) {
    started.delete(name);
    registered.delete(name);
    await kubelet.removeNode(name);
    const machine = machines.get(name);
    if (machine) await machines.patch(name, { metadata: withFinalizer(machine, INFRASTRUCTURE_FINALIZER, false) });
  }

  function nextStep(name: string): Step | undefined {
    const machine = machines.get(name);
    if (machine && holds(machine, INFRASTRUCTURE_FINALIZER)) started.set(name, poolOf(machine));
    if (machine && !machine.metadata.deletionTimestamp) return bringUp(machine);
    // A VM whose Machine has gone, because somebody removed the finalizers, is ended too. The real provider's safety
    // controller collects such orphans.
    const pool = started.get(name);
    const waiting = machine?.metadata.finalizers?.some(
      (finalizer) => finalizer !== INFRASTRUCTURE_FINALIZER && waitsFor(finalizer),
    );
    if (pool === undefined || waiting) return undefined;
    if (!kubelet.isOff(name)) return { stage: 'terminate', pool, run: () => kubelet.powerOff(name) };
    return { stage: 'node-removal', pool, run: () => release(name) };
  }

  const look = followStages(platformTasks, nextStep);
  machines.subscribe((_machine, _previous, name) => look(name));
  capacity.subscribe(look);
}
