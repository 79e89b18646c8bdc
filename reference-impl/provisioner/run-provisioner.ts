import { createBackOff } from '../autoscaler/back-off.ts';
import { attempt } from '../autoscaler/context.ts';
import { createDrainer } from '../autoscaler/drainer.ts';
import { connectKubernetes } from '../autoscaler/kubernetes.ts';
import { createPace } from '../autoscaler/pace.ts';
import { type Environment, sleep } from '../environment.ts';
import { connectClaims } from './claims.ts';
import type { Context, Parts } from './context.ts';
import { connectEc2 } from './ec2.ts';
import { launch, open } from './launch.ts';
import { makePlan } from './plan.ts';
import { createRemover } from './remove.ts';
import { isClosed, type Machine, type Snapshot } from './snapshot.ts';
import { soundParts } from './sound-parts.ts';
import { terminate } from './terminate.ts';

/** Takes a machine one step further, going only by what has just been read of it. */
async function advance(context: Context, machine: Machine): Promise<void> {
  const { claim, node } = machine;
  if (claim.deleting) await terminate(context, machine);
  else if (!claim.providerId) await launch(context, claim);
  else if (context.parts.isLost(machine, context.environment.clock.now())) await context.claims.delete(claim);
  else if (node && isClosed(node)) await open(context, node);
}

/**
 * Polls for ever. It rejects only at the start, if a setting is missing or wrong.
 *
 * Each intention is written down as a claim before the cloud is asked for anything, and nothing that matters is kept in
 * memory. So a retry and a restart take the everyday path.
 */
export async function runProvisioner(
  environment: Environment,
  platform: string,
  swapped: Partial<Parts> = {},
): Promise<void> {
  if (platform !== 'karpenter') throw new Error(`the provisioner has no platform "${platform}"; use karpenter`);
  const parts = { ...soundParts, ...swapped };
  const kubernetes = connectKubernetes(environment);
  const [claims, ec2, outOfCapacity] = [connectClaims(kubernetes), connectEc2(environment), createBackOff()];
  const context = { environment, kubernetes, claims, ec2, parts, outOfCapacity };
  const drainer = createDrainer(context, parts);
  const remove = createRemover(context, drainer);
  const pauseAfter = createPace(environment, ({ pools, machines, orphans }: Snapshot) => [
    pools,
    orphans,
    machines.map(({ claim, instance }) => [claim.uid, claim.providerId, claim.deleting, instance?.state]),
  ]);

  async function loop() {
    outOfCapacity.tick();
    drainer.tick();
    const snapshot = await parts.takeSnapshot(context);
    const { launches, removals } = makePlan(context, snapshot, (node) => drainer.mustStay(node, snapshot.budgets));
    for (const machine of snapshot.machines)
      await attempt(context, `advance ${machine.claim.name}`, () => advance(context, machine));
    await attempt(context, 'adopt orphans', () => parts.adoptOrphans(context, snapshot));
    for (const [pool, count] of launches) {
      environment.log(`claiming ${count} more for ${pool.name}`);
      await attempt(context, `claim for ${pool.name}`, async () => {
        for (let made = 0; made < count && !outOfCapacity.has(pool.name); made++)
          await launch(context, await claims.create(pool));
      });
    }
    await remove(snapshot, removals);
    return snapshot;
  }

  for (;;) {
    const snapshot = await attempt(context, 'finish the loop', loop);
    await sleep(environment.clock, pauseAfter(snapshot));
  }
}
