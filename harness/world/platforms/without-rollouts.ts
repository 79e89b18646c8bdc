import type { KubeObject } from '../../../fakes/kubernetes/api.ts';
import type { Collection } from '../../../fakes/kubernetes/object-cache.ts';
import type { ControlPlane } from './platform.ts';

/** How a machine API finds a pool's set, and adds a running machine to it. */
interface Sets<T extends KubeObject> {
  sets: Collection<T>;
  poolOf(set: T): string | undefined;
  addRunning(set: T, machine: string): Promise<void>;
}

/**
 * Adapts a control plane to a run in which the harness plays the machine controller too. That one does no rollouts and
 * needs no probe, and nothing is under test that would notice a vanished server, so its Machine is deleted at once.
 */
export function withoutRollouts<T extends KubeObject>(
  { rollout, probe, preserve, ...plane }: ControlPlane,
  { sets, poolOf, addRunning }: Sets<T>,
): ControlPlane {
  return {
    ...plane,
    async build(pool) {
      const outdated = pool.machines.find(({ revision }) => revision !== 1);
      if (outdated) {
        throw new Error(
          `machine ${outdated.name} has a revision, which needs the feature rolling-update: add it to \`requires\``,
        );
      }
      await plane.build(pool);
    },
    async launch(pool, machine) {
      const set = [...sets.all()].find((one) => poolOf(one) === pool);
      if (!set) throw new Error(`machine ${machine} cannot be launched, because the pool ${pool} has been deleted`);
      await addRunning(set, machine);
    },
    vanish: plane.interrupt,
  };
}
