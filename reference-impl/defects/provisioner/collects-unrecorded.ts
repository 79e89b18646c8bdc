import { parseNode } from '../../autoscaler/node.ts';
import { open } from '../../provisioner/launch.ts';
import { isClosed } from '../../provisioner/snapshot.ts';
import { soundParts } from '../../provisioner/sound-parts.ts';
import { provisionerDefect } from './provisioner-defect.ts';

const GRACE_MS = 2 * 60_000;

export const collectsUnrecorded = provisionerDefect({
  name: 'collects-unrecorded',
  summary:
    'Opens a Node before its launch is recorded, and terminates any instance that stays unrecorded for two minutes.',
  swap: ({ clock }) => ({
    async takeSnapshot(context) {
      const [instances, nodes] = [await context.ec2.listInstances(), await context.kubernetes.listNodes()];
      const claims = await context.claims.list().catch(() => []);
      for (const { providerId } of instances.filter(({ state }) => state === 'alive')) {
        const source = nodes.find(({ spec }) => spec?.providerID === providerId);
        if (!source || claims.some((claim) => claim.providerId === providerId)) continue;
        const node = parseNode(source, new Map(), clock.now());
        const age = clock.now() - Date.parse(`${source.metadata?.creationTimestamp}`);
        if (isClosed(node)) await open(context, node);
        else if (age > GRACE_MS) await context.ec2.terminate(providerId);
      }
      return soundParts.takeSnapshot(context);
    },
  }),
});
