import { type Environment, sleep } from '../environment.ts';
import { connectAutoScaling } from './aws/auto-scaling.ts';
import { connectScaleSets } from './azure/scale-sets.ts';
import { attempt, type Context, requiredVariable } from './context.ts';
import { connectKubernetes } from './kubernetes.ts';
import { clusterApiStore, gardenerStore } from './ledger/deployment-store.ts';
import { rancherStore } from './ledger/rancher-store.ts';
import { createPace } from './pace.ts';
import { type Parts, soundParts } from './parts.ts';
import type { Provider } from './provider.ts';
import { createScaleDown } from './scale-down.ts';
import { createScaleUp } from './scale-up.ts';
import { type Snapshot, takeSnapshot } from './snapshot.ts';

function providerFor(platform: string, context: Context, parts: Parts): Provider {
  switch (platform) {
    case 'aws':
      return parts.awsProvider(connectAutoScaling(context.environment), context);
    case 'azure':
      return parts.azureProvider(connectScaleSets(context.environment), context);
    case 'rancher':
      return parts.ledgerProvider(rancherStore(context), context);
    case 'cluster-api':
      return parts.ledgerProvider(clusterApiStore(context), context);
    case 'gardener':
      return parts.ledgerProvider(gardenerStore(context), context);
    default:
      throw new Error(`the autoscaler has no platform "${platform}"; use aws, azure, rancher, cluster-api or gardener`);
  }
}

/** Polls for ever. It rejects only at the start, if a setting is missing or wrong. */
export async function runAutoscaler(
  environment: Environment,
  platform: string,
  swapped: Partial<Parts> = {},
): Promise<void> {
  const parts = { ...soundParts, ...swapped };
  const poolNames = requiredVariable(environment, 'SCALESAFE_POOLS').split(',');
  const context = { environment, kubernetes: connectKubernetes(environment), poolNames };
  const provider = providerFor(platform, context, parts);
  const scaleUp = createScaleUp(context, provider, parts);
  const scaleDown = createScaleDown(context, provider, parts);
  const pauseAfter = createPace(environment, ({ pools }: Snapshot) =>
    pools.map((pool) => ({ ...pool, machines: pool.machines.map((one) => ({ ...one, node: one.node?.name })) })),
  );

  async function loop() {
    const snapshot = await takeSnapshot(context, provider, parts);
    for (const pool of snapshot.pools) await attempt(context, `tidy ${pool.name}`, () => provider.tidy(pool));
    await scaleUp(snapshot);
    await scaleDown(snapshot);
    return snapshot;
  }

  for (;;) {
    const snapshot = await attempt(context, 'finish the loop', loop);
    await sleep(environment.clock, pauseAfter(snapshot));
  }
}
