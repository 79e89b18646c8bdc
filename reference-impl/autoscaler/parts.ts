import type { AutoScaling } from './aws/auto-scaling.ts';
import { awsProvider } from './aws/aws-provider.ts';
import type { Budget } from './budget.ts';
import type { Context } from './context.ts';
import { type DrainState, drain, isStuck } from './drain.ts';
import type { Kubernetes } from './kubernetes.ts';
import { ledgerProvider } from './ledger/ledger-provider.ts';
import type { PoolStore } from './ledger/pool-store.ts';
import { type Pod, parsePods } from './pod.ts';
import type { Provider } from './provider.ts';

/** The pieces of the autoscaler that a defect can replace. */
export interface Parts {
  listPods(kubernetes: Kubernetes): Promise<Pod[]>;
  listBudgets(kubernetes: Kubernetes): Promise<Budget[]>;
  /** The pods to drain by, once the nodes are tainted. `planned` are those that the plan was made with. */
  podsAfterTaint(list: () => Promise<Pod[]>, planned: Pod[]): Promise<Pod[]>;
  isStuck(pods: Pod[], unchangedMs: number): boolean;
  drain(kubernetes: Kubernetes, pods: Pod[]): Promise<DrainState>;
  awsProvider(api: AutoScaling, context: Context): Provider;
  /** For rancher, cluster-api and gardener, where removing a machine takes a mark and a separate decrement. */
  ledgerProvider(store: PoolStore, context: Context): Provider;
}

export const soundParts: Parts = {
  listPods: async (kubernetes) => parsePods(await kubernetes.listPods()),
  listBudgets: (kubernetes) => kubernetes.listBudgets(),
  // The scheduler can bind a pod until the taint commits, so only a later list shows what is on a node.
  podsAfterTaint: (list) => list(),
  isStuck,
  drain,
  awsProvider,
  ledgerProvider,
};
