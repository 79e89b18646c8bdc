import type { AutoScaling } from './aws/auto-scaling.ts';
import { awsProvider } from './aws/aws-provider.ts';
import { azureProvider } from './azure/azure-provider.ts';
import type { ScaleSets } from './azure/scale-sets.ts';
import type { Context } from './context.ts';
import { type DrainParts, soundDrainParts } from './drainer.ts';
import { ledgerProvider } from './ledger/ledger-provider.ts';
import type { PoolStore } from './ledger/pool-store.ts';
import { planScaleUp } from './planning/plan-scale-up.ts';
import type { Provider } from './provider.ts';

/** The pieces of the autoscaler that a defect can replace. */
export interface Parts extends DrainParts {
  planScaleUp: typeof planScaleUp;
  awsProvider(api: AutoScaling, context: Context): Provider;
  azureProvider(api: ScaleSets, context: Context): Provider;
  /** For rancher, cluster-api and gardener, where removing a machine takes a mark and a separate decrement. */
  ledgerProvider(store: PoolStore, context: Context): Provider;
}

export const soundParts: Parts = {
  ...soundDrainParts,
  planScaleUp,
  awsProvider,
  azureProvider,
  ledgerProvider,
};
