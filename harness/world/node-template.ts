import { type NodeTemplate, PLAIN_NODE } from '../../fakes/kubernetes/actors/node-object.ts';
import { POOL_LABEL, SERVES_LABEL } from '../../fakes/kubernetes/actors/objects.ts';
import { machineSizeOf, type PoolSpec } from '../contract/given.ts';

/**
 * What all Nodes of a pool have in common. The kubelet registers Nodes from this, and a platform builds from it what
 * an autoscaler needs to raise the pool from zero. The zone is left out, since it differs from Node to Node.
 */
export function nodeTemplateOf(pool: PoolSpec): NodeTemplate {
  const { cpu, memory } = machineSizeOf(pool);
  return {
    capacity: { ...PLAIN_NODE.capacity, cpu: `${cpu}`, memory: `${memory}` },
    labels: {
      ...PLAIN_NODE.labels,
      ...pool.labels,
      [POOL_LABEL]: pool.name,
      [SERVES_LABEL]: pool.serves,
    },
    taints: pool.taints ?? [],
  };
}
