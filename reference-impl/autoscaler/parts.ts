import type { AutoScaling } from './aws/auto-scaling.ts';
import { awsProvider } from './aws/aws-provider.ts';
import type { Context } from './context.ts';
import { type DrainState, drain } from './drain.ts';
import type { Kubernetes } from './kubernetes.ts';
import { ledgerProvider } from './ledger/ledger-provider.ts';
import type { PoolStore } from './ledger/pool-store.ts';
import { type Pod, parsePods } from './pod.ts';
import type { Provider } from './provider.ts';

/** The pieces of the autoscaler that a defect can replace. */
export interface Parts {
  listPods(kubernetes: Kubernetes): Promise<Pod[]>;
  drain(kubernetes: Kubernetes, pods: Pod[]): Promise<DrainState>;
  awsProvider(api: AutoScaling, context: Context): Provider;
  /** For rancher, cluster-api and gardener, where removing a machine takes a mark and a separate decrement. */
  ledgerProvider(store: PoolStore, context: Context): Provider;
}

export const soundParts: Parts = {
  listPods: async (kubernetes) => parsePods(await kubernetes.listPods()),
  drain,
  awsProvider,
  ledgerProvider,
};
