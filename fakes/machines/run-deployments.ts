import type { KubeObject } from '../kubernetes/api.ts';
import type { PlatformTasks } from '../platform-tasks.ts';
import { type Manager, replicasOf } from './manager.ts';
import { deleteAll, indexByOwner, isDeleting, ownerName } from './ownership.ts';
import { reconciler, type Work } from './reconciler.ts';
import { showCounts, sumOfCounts } from './replica-counts.ts';
import { setFinalizer } from './set-finalizer.ts';

/**
 * Plays the MachineDeployment controller for deployments that are not rolling out, and so have one set. It keeps that
 * set at the deployment's size, makes another when it has gone, and deletes it with the deployment. Returns the
 * function that makes it look at a deployment again.
 */
export function runDeployments<M extends KubeObject>(platformTasks: PlatformTasks, manager: Manager<M>) {
  const { deployments, sets, finalizers } = manager;
  const setsOf = indexByOwner(sets);

  function resize(deployment: KubeObject, [set]: KubeObject[]): Work | undefined {
    if (!set) return () => manager.createSet(deployment);
    const replicas = replicasOf(deployment);
    if (isDeleting(set) || replicasOf(set) === replicas) return undefined;
    return () => sets.patch(set.metadata.name, { spec: { replicas } });
  }

  function next(name: string): Work | undefined {
    const deployment = deployments.get(name);
    if (!deployment || manager.isPaused(deployment)) return undefined;
    const own = setsOf(deployment.metadata.uid);
    const status = showCounts(deployments, deployment, sumOfCounts(own));
    if (isDeleting(deployment)) {
      if (own.length === 0) return setFinalizer(deployments, deployment, finalizers.deployment, false);
      return deleteAll(own, ({ metadata }) => sets.delete(metadata.name)) ?? status;
    }
    // These two are one step, so that a set never sees the machines named for deletion without the size that goes
    // with them.
    const steps = [manager.prepare?.(deployment), resize(deployment, own)].filter((step) => step !== undefined);
    if (steps.length === 0) return setFinalizer(deployments, deployment, finalizers.deployment, true) ?? status;
    return async () => {
      for (const step of steps) await step();
    };
  }

  const look = reconciler({
    platformTasks,
    id: 'deployment',
    next,
    stalledAs(name) {
      const deployment = deployments.get(name);
      return { stage: 'reconcile', pool: deployment && manager.poolOf(deployment) };
    },
  });
  deployments.subscribe((_deployment, _previous, name) => look(name));
  sets.subscribe((set, previous) => look(ownerName(set ?? previous, deployments)));
  return look;
}
