import type { Backstage, Stage } from '../backstage.ts';
import type { Kubelet } from '../kubernetes/actors/kubelet.ts';
import type { Mirror } from '../kubernetes/mirror.ts';
import {
  holds,
  INFRASTRUCTURE_FINALIZER,
  MACHINES,
  type Machine,
  poolOf,
  providerIdOf,
  withFinalizer,
} from './objects.ts';

export interface InfrastructureOptions {
  mirror: Mirror;
  backstage: Backstage;
  kubelet: Kubelet;
}

type Step = [Stage, () => Promise<void>];

/**
 * The cloud below a machine controller. It starts a VM for each Machine, whose kubelet then registers a Node. It ends
 * the VM when the Machine is being deleted and every other finalizer has gone, and does not ask whether it was drained.
 */
export function runInfrastructure({ mirror, backstage, kubelet }: InfrastructureOptions): void {
  const machines = mirror.of<Machine>(MACHINES);
  const registered = new Set<string>();

  function nextStep(machine: Machine): Step | undefined {
    const { name, deletionTimestamp, finalizers = [] } = machine.metadata;
    const providerId = providerIdOf(name);
    const finalize = (present: boolean) => withFinalizer(machine, INFRASTRUCTURE_FINALIZER, present);

    if (!deletionTimestamp) {
      if (!holds(machine, INFRASTRUCTURE_FINALIZER)) {
        return ['launch', () => machines.patch(name, { metadata: finalize(true), spec: { providerID: providerId } })];
      }
      // A Node that somebody has removed does not come back.
      if (kubelet.node(name)) registered.add(name);
      if (registered.has(name) || kubelet.isOff(name)) return undefined;
      return ['register', () => kubelet.register({ machine: name, pool: poolOf(machine), providerId })];
    }
    if (finalizers.join() !== INFRASTRUCTURE_FINALIZER) return undefined;
    if (!kubelet.isOff(name)) return ['terminate', () => kubelet.powerOff(name)];
    return [
      'node-removal',
      () => kubelet.removeNode(name).then(() => machines.patch(name, { metadata: finalize(false) })),
    ];
  }

  function look(name: string) {
    const machine = machines.get(name);
    if (!machine) return void registered.delete(name);
    const [stage] = nextStep(machine) ?? [];
    if (!stage) return;
    const stillDue = () => {
      const current = machines.get(name);
      const step = current && nextStep(current);
      return step?.[0] === stage ? step[1] : undefined;
    };
    backstage.schedule({
      key: `gardener/${stage}/${name}`,
      stage,
      pool: poolOf(machine),
      machine: name,
      needed: () => stillDue() !== undefined,
      async run() {
        await stillDue()?.();
        look(name);
      },
    });
  }

  machines.subscribe((_machine, _previous, name) => look(name));
}
