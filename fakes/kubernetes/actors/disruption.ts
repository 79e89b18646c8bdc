import { timestamp } from '../../time/clock.ts';
import { matchesLabels } from '../selectors.ts';
import type { ActorContext } from './actor.ts';
import {
  BUDGETS,
  type Budget,
  isReady,
  PODS,
  type Pod,
  REPLICA_SETS,
  type ReplicaSet,
  withConditions,
} from './objects.ts';

/** Plays the disruption controller, which keeps the status of every PodDisruptionBudget up to date. */
export function runDisruptionController({ objectCache, platformTasks, clock }: ActorContext): void {
  const budgets = objectCache.of<Budget>(BUDGETS);
  const pods = objectCache.of<Pod>(PODS);
  const replicaSets = objectCache.of<ReplicaSet>(REPLICA_SETS);
  const covers = (budget: Budget, pod: Pod) => matchesLabels(budget.spec?.selector, pod.metadata.labels);

  /** How many pods the owners of these pods want. It is unknown if an owner has no replica count, as a DaemonSet. */
  function scaleOf(covered: Pod[]): number | undefined {
    const owners = new Map<string, number | undefined>();
    for (const { kind, name } of covered.flatMap((pod) => pod.metadata.ownerReferences?.slice(0, 1) ?? []))
      owners.set(`${kind}/${name}`, kind === 'ReplicaSet' ? replicaSets.get(name)?.spec?.replicas : undefined);
    const counts = [...owners.values()];
    return counts.every((count) => count !== undefined) ? counts.reduce((sum, count) => sum + count, 0) : undefined;
  }

  function countsOf(budget: Budget) {
    const { maxUnavailable, minAvailable } = budget.spec ?? {};
    const covered = [...pods.all()].filter((pod) => covers(budget, pod));
    const byScale = maxUnavailable !== undefined || typeof minAvailable === 'string';
    const expectedPods = byScale ? scaleOf(covered) : minAvailable === undefined ? 0 : covered.length;
    if (expectedPods === undefined) return undefined;
    const desiredHealthy =
      maxUnavailable === undefined
        ? amountOf(minAvailable ?? 0, expectedPods)
        : Math.max(0, expectedPods - amountOf(maxUnavailable, expectedPods));
    const currentHealthy = covered.filter((pod) => !pod.metadata.deletionTimestamp && isReady(pod)).length;
    const disruptionsAllowed = expectedPods > 0 ? Math.max(0, currentHealthy - desiredHealthy) : 0;
    return { expectedPods, desiredHealthy, currentHealthy, disruptionsAllowed };
  }

  async function sync(name: string) {
    const budget = budgets.get(name);
    if (!budget) return;
    const counts = countsOf(budget);
    const allowed = Boolean(counts?.disruptionsAllowed);
    const reason = allowed ? 'SufficientPods' : counts ? 'InsufficientPods' : 'SyncFailed';
    const condition = { type: 'DisruptionAllowed', status: allowed ? 'True' : 'False', reason, message: '' };
    const status = {
      ...(counts ? { ...counts, observedGeneration: budget.metadata.generation } : { disruptionsAllowed: 0 }),
      conditions: withConditions(budget, [condition], timestamp(clock.now())),
      // The server lists a pod here until its deletion shows, and in this cache a deletion shows at once.
      disruptedPods: null,
    };
    // The status is written even if it looks unchanged, because an eviction alters it without passing the cache.
    await budgets.patch(name, { status }, 'status');
  }

  const look = (name: string) => platformTasks.schedule({ key: `disruption/${name}`, run: () => sync(name) });

  budgets.subscribe((_budget, _previous, name) => look(name));
  replicaSets.subscribe(() => {
    for (const { metadata } of budgets.all()) look(metadata.name);
  });
  pods.subscribe((pod, previous) => {
    for (const budget of budgets.all())
      if ([pod, previous].some((one) => one && covers(budget, one))) look(budget.metadata.name);
  });
}

/** A percentage is rounded up, for `maxUnavailable` as for `minAvailable`. */
function amountOf(amount: number | string, total: number): number {
  return typeof amount === 'number' ? amount : Math.ceil(((Number.parseInt(amount, 10) || 0) * total) / 100);
}
