import type { PoolSpec } from '../../contract/given.ts';
import { nodeTemplateOf } from '../node-template.ts';

const PREFIX = 'capacity.cluster-autoscaler.kubernetes.io';

/** The annotations on a MachineDeployment that describe its Nodes, so that an autoscaler can raise it from zero. */
export function capacityAnnotations(pool: PoolSpec): Record<string, string> {
  const { capacity, labels, taints } = nodeTemplateOf(pool);
  const pairs = Object.entries(labels).map(([key, value]) => `${key}=${value}`);
  const tainted = taints.map(({ key, value, effect }) => `${key}${value ? `=${value}` : ''}:${effect}`);
  return {
    [`${PREFIX}/cpu`]: `${capacity.cpu}`,
    [`${PREFIX}/memory`]: `${capacity.memory}`,
    [`${PREFIX}/ephemeral-disk`]: `${capacity['ephemeral-storage']}`,
    [`${PREFIX}/maxPods`]: `${capacity.pods}`,
    [`${PREFIX}/labels`]: pairs.join(','),
    ...(tainted.length > 0 && { [`${PREFIX}/taints`]: tainted.join(',') }),
  };
}
