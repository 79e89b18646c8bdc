import type { V1Node, V1Pod } from '@kubernetes/client-node';
import type { Kubernetes } from '../../autoscaler/kubernetes.ts';
import { DELETION_TAINT } from '../../autoscaler/node.ts';
import { parsePods } from '../../autoscaler/pod.ts';
import { ALL_PLATFORMS, autoscalerDefect } from './autoscaler-defect.ts';

const FINALIZER = 'scalesafe.dev/termination';

const isBeingDrained = ({ spec }: V1Node) => Boolean(spec?.taints?.some(({ key }) => key === DELETION_TAINT));

async function hold(kubernetes: Kubernetes, node: V1Node, wanted: boolean) {
  const { name = '', finalizers: present = [] } = node.metadata ?? {};
  if (present.includes(FINALIZER) === wanted) return;
  const finalizers = wanted ? [...present, FINALIZER] : present.filter((one) => one !== FINALIZER);
  await kubernetes.replaceNode(name, { ...node, metadata: { ...node.metadata, finalizers } });
}

export const holdsDeadNode = autoscalerDefect({
  name: 'holds-dead-node',
  summary: 'Holds a Node that it drains with a finalizer until its pods have stopped, even if the machine has died.',
  platforms: ALL_PLATFORMS,
  swap: ({ clock }) => ({
    async listPods(kubernetes) {
      const pods = await kubernetes.listPods();
      const isDueToRun = ({ metadata }: V1Pod) =>
        !metadata?.deletionTimestamp || Date.parse(`${metadata.deletionTimestamp}`) > clock.now();
      const waitedFor = new Set(pods.filter(isDueToRun).map(({ spec }) => spec?.nodeName));
      for (const node of await kubernetes.listNodes())
        await hold(kubernetes, node, isBeingDrained(node) && waitedFor.has(node.metadata?.name));
      return parsePods(pods);
    },
  }),
});
