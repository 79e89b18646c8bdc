import type { Node } from '../autoscaler/node.ts';
import type { Context } from './context.ts';
import { type Claim, STARTUP_TAINT } from './objects.ts';
import type { Machine, Snapshot } from './snapshot.ts';

const JOIN_MS = 8 * 60_000;

/**
 * Launches a claim's instance and records it. This is safe to repeat after a lost reply, a failed record or a crash,
 * because the client token is the claim's UID: EC2 then answers with the instance that it launched the first time.
 */
export async function launch({ ec2, claims, parts, environment, outOfCapacity }: Context, claim: Claim): Promise<void> {
  const providerId = claim.adopts ?? (await ec2.launch(claim, parts.tokenFor(claim)));
  if (providerId) return claims.record(claim, providerId);
  // The token would get the same refusal for ever, so the next attempt needs a new claim.
  environment.log(`there is no capacity for ${claim.name}`);
  outOfCapacity.start(claim.pool);
  await claims.delete(claim);
}

/** Lets pods onto a Node. Only a recorded machine has a `node`, so no pod ever runs on one that no claim names. */
export async function open({ kubernetes }: Context, { name, source }: Node): Promise<void> {
  const taints = source.spec?.taints?.filter(({ key }) => key !== STARTUP_TAINT);
  await kubernetes.replaceNode(name, { ...source, spec: { ...source.spec, taints } });
}

/**
 * Whether a recorded machine has died, is being deleted by someone else, or never came up. Being absent from the cloud's
 * list is none of these, because that list lags.
 */
export function isLost({ claim, instance, node }: Machine, now: number): boolean {
  if (instance && instance.state !== 'alive') return true;
  return node
    ? Boolean(node.source.metadata?.deletionTimestamp)
    : now - (instance?.launchedAt ?? claim.createdAt) > JOIN_MS;
}

/**
 * Gives each orphan a claim. Terminating it would be simpler, but it may have pods. With a claim it takes the everyday
 * path, which looks at them.
 */
export async function adoptOrphans({ claims, environment }: Context, { orphans, pools }: Snapshot): Promise<void> {
  for (const { pool: name, providerId } of orphans) {
    const pool = pools.find((one) => one.name === name);
    if (!pool) continue;
    environment.log(`adopting ${providerId}`);
    await claims.create(pool, providerId);
  }
}
