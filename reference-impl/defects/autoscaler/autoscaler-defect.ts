import { awsProvider } from '../../autoscaler/aws/aws-provider.ts';
import { azureProvider } from '../../autoscaler/azure/azure-provider.ts';
import { ledgerProvider } from '../../autoscaler/ledger/ledger-provider.ts';
import type { PoolStore } from '../../autoscaler/ledger/pool-store.ts';
import type { Parts } from '../../autoscaler/parts.ts';
import type { Provider } from '../../autoscaler/provider.ts';
import { runAutoscaler } from '../../autoscaler/run-autoscaler.ts';
import type { Environment } from '../../environment.ts';
import type { Defect } from '../defect.ts';
import { type Interceptor, intercepted } from '../intercept.ts';

export const LEDGER_PLATFORMS = ['rancher', 'cluster-api', 'gardener'];
export const ALL_PLATFORMS = ['aws', 'azure', ...LEDGER_PLATFORMS];

interface Description extends Omit<Defect, 'role' | 'run'> {
  /** Called at each start, so whatever the parts remember is lost in a restart. */
  swap?(environment: Environment): Partial<Parts>;
  intercept?: Interceptor;
}

export function autoscalerDefect({ swap, intercept, ...description }: Description): Defect {
  return {
    ...description,
    role: 'autoscaler',
    run: (environment, platform) => runAutoscaler(intercepted(environment, intercept), platform, swap?.(environment)),
  };
}

/** Swaps the same methods of every platform's provider. */
export function swapInProvider(swap: (sound: Provider) => Partial<Provider>): Partial<Parts> {
  const swapped = (sound: Provider) => ({ ...sound, ...swap(sound) });
  return {
    awsProvider: (api, context) => swapped(awsProvider(api, context)),
    azureProvider: (api, context) => swapped(azureProvider(api, context)),
    ledgerProvider: (store, context) => swapped(ledgerProvider(store, context)),
  };
}

/** Keeps the sound ledger provider, and replaces methods of the store that it reads and writes through. */
export function swapInStore(swap: (sound: PoolStore) => Partial<PoolStore>): Partial<Parts> {
  return { ledgerProvider: (store, context) => ledgerProvider({ ...store, ...swap(store) }, context) };
}
