import type { Collection } from '../../../fakes/kubernetes/object-cache.ts';
import type { World } from './platform.ts';

/**
 * Returns the function that ends a machine's server and deletes its Machine, so that its set replaces it. In production
 * the deletion is the work of a health check or a termination handler, which the scenario stands in for.
 */
export function interruptMachine({ kubelet }: World, machines: Collection): (machine: string) => Promise<void> {
  return async (machine) => {
    await machines.delete(machine);
    await kubelet.powerOff(machine);
  };
}

/** Returns the function that ends a machine's server and removes its Node, but leaves its Machine to the controller. */
export function vanishMachine({ kubelet }: World): (machine: string) => Promise<void> {
  return async (machine) => {
    await kubelet.powerOff(machine);
    await kubelet.removeNode(machine);
  };
}
