import { timestamp } from '../../time/clock.ts';
import type { KubeObject } from '../api.ts';
import { matchesLabels } from '../selectors.ts';
import { decode } from './decode.ts';
import { checkPreconditions, deleteOptions, remove } from './delete.ts';
import { isEqual, numberAt, recordAt, textAt } from './json.ts';
import { conditionOf, isFinished, withCondition } from './kinds/pod.ts';
import { selectorAt } from './kinds/workload.ts';
import { type Operation, read, save } from './operation.ts';
import { BUDGETS, collectionOf } from './state.ts';
import { Failure, forbidden } from './status.ts';

const EVICTED = {
  type: 'DisruptionTarget',
  status: 'True',
  reason: 'EvictionByEvictionAPI',
  message: 'Eviction API: evicting',
};

const MAX_DISRUPTED_PODS = 2000;

/** Follows `EvictionREST.Create` of kube-apiserver, which trusts a budget's status and never counts pods itself. */
export function evict(request: Operation, body: unknown): void {
  const apiVersion = textAt(body, 'apiVersion') === 'policy/v1beta1' ? 'policy/v1beta1' : 'policy/v1';
  const eviction = decode(request, body, { apiVersion, kind: 'Eviction' });
  const options = deleteOptions(eviction.deleteOptions, new URLSearchParams());
  const operation = { ...request, dryRun: request.dryRun || options.dryRun };
  const pod = read(operation);
  const now = timestamp(operation.state.clock.now());

  const budget = budgetGuarding(operation, pod);
  const exempt = budget && isExempt(pod, budget);
  if (budget && !exempt) save({ ...operation, type: BUDGETS }, withDisruption(budget, pod, now));
  // For an exempt pod the real server replaces the caller's resourceVersion precondition with the version it has just
  // read.
  const preconditions = exempt ? { uid: options.preconditions.uid } : options.preconditions;
  if (operation.dryRun) return void remove(operation, { ...options, preconditions });
  checkPreconditions(operation, pod, preconditions, 'Pod');
  const marked = withCondition(pod, EVICTED, now);
  if (!isEqual(pod, marked)) save(operation, marked);
  remove(operation, { ...options, preconditions: {} });
}

const count = (budget: KubeObject, field: string) => numberAt(budget, `status.${field}`) ?? 0;

function budgetGuarding({ state, namespace }: Operation, pod: KubeObject): KubeObject | undefined {
  if (isFinished(pod) || textAt(pod, 'status.phase') === 'Pending' || pod.metadata.deletionTimestamp) return undefined;
  const covers = (budget: KubeObject) =>
    budget.metadata.namespace === namespace && matchesLabels(selectorAt(budget, 'spec.selector'), pod.metadata.labels);
  const [budget, another] = collectionOf(state, BUDGETS).at(state.revision).filter(covers);
  if (another) {
    const message = 'This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.';
    throw new Failure(500, undefined, message);
  }
  return budget;
}

/**
 * Whether a pod may be evicted without using up the budget. Only an unready pod can, since it never counted as healthy.
 */
function isExempt(pod: KubeObject, budget: KubeObject): boolean {
  if (textAt(conditionOf(pod, 'Ready'), 'status') === 'True') return false;
  if (textAt(budget, 'spec.unhealthyPodEvictionPolicy') === 'AlwaysAllow') return true;
  const desired = count(budget, 'desiredHealthy');
  return desired > 0 && count(budget, 'currentHealthy') >= desired;
}

function withDisruption(budget: KubeObject, pod: KubeObject, now: string): KubeObject {
  const { name, generation = 0 } = budget.metadata;
  const refusal = (why: string, retry?: { retryAfterSeconds: number }) =>
    new Failure(429, 'TooManyRequests', "Cannot evict pod as it would violate the pod's disruption budget.", {
      causes: [{ reason: 'DisruptionBudget', message: `The disruption budget ${name} ${why}` }],
      ...retry,
    });
  const observedGeneration = count(budget, 'observedGeneration');
  const allowed = count(budget, 'disruptionsAllowed');
  if (observedGeneration < generation)
    throw refusal('is still being processed by the server.', { retryAfterSeconds: 10 });
  if (allowed < 0) throw forbidden(BUDGETS, name, 'pdb disruptions allowed is negative');
  if (Object.keys(recordAt(budget, 'status.disruptedPods')).length > MAX_DISRUPTED_PODS) {
    throw forbidden(BUDGETS, name, "too many evictions have not been confirmed by the budget's controller");
  }
  if (allowed === 0) {
    throw refusal(
      `needs ${count(budget, 'desiredHealthy')} healthy pods and has ${count(budget, 'currentHealthy')} currently`,
    );
  }
  const disruptedPods = { ...recordAt(budget, 'status.disruptedPods'), [pod.metadata.name]: now };
  const decremented = {
    ...budget,
    status: { ...recordAt(budget, 'status'), disruptionsAllowed: allowed - 1, disruptedPods },
  };
  const exhausted = {
    type: 'DisruptionAllowed',
    status: 'False',
    observedGeneration,
    reason: 'InsufficientPods',
    message: '',
  };
  return allowed === 1 ? withCondition(decremented, exhausted, now) : decremented;
}
