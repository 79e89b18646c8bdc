import { isTainted, type Node, taint } from '../autoscaler/node.ts';
import { unlessMissing } from '../autoscaler/send.ts';
import type { Context } from './context.ts';
import { FINALIZER } from './objects.ts';
import type { Machine } from './snapshot.ts';

/**
 * Takes one step towards the end of a deleted claim: drain, terminate, remove the Node, release the claim. The claim goes
 * last, so that after a crash at any point the next loop finds it and carries on.
 */
export async function terminate(context: Context, machine: Machine): Promise<void> {
  const { ec2, claims, parts, environment } = context;
  const { claim, instance, node } = machine;
  // A claim that recorded nothing may have launched all the same. Its instance is then found as an orphan.
  if (claim.providerId && !parts.hasEnded(machine)) {
    if (instance?.state === 'shutting-down') return;
    if (node && !(await isDrained(context, node)) && environment.clock.now() < claim.drainDeadline) return;
    return ec2.terminate(claim.providerId);
  }
  if (node) await removeNode(context, node);
  await claims.release(claim);
}

/** The pods of a terminated instance died with it, so there is no grace period left to wait for. */
export const hasEnded = ({ instance }: Machine): boolean => instance?.state === 'terminated';

/** A machine that this provisioner chose is empty already. One whose claim or Node somebody else deleted is not. */
async function isDrained({ kubernetes, environment, parts }: Context, node: Node): Promise<boolean> {
  if (!isTainted(node)) await taint(kubernetes, node, environment.clock.now());
  const pods = await parts.podsAfterTaint(() => parts.listPods(kubernetes), node.pods);
  const remaining = pods.filter(({ nodeName }) => nodeName === node.name);
  return (await parts.drain(kubernetes, remaining)) === 'empty';
}

async function removeNode({ kubernetes }: Context, { name, source }: Node) {
  const { finalizers = [] } = source.metadata ?? {};
  if (finalizers.includes(FINALIZER)) {
    const metadata = { ...source.metadata, finalizers: finalizers.filter((one) => one !== FINALIZER) };
    await unlessMissing(kubernetes.replaceNode(name, { ...source, metadata }));
  }
  await unlessMissing(kubernetes.call('DELETE', `/api/v1/nodes/${name}`));
}
