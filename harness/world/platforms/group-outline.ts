import type { Group, NodeTemplate } from '../../../fakes/cloud/cloud.ts';
import { resourcesOf } from '../../../fakes/kubernetes/actors/quantities.ts';
import type { PoolSpec } from '../../contract/given.ts';
import { nodeTemplateOf } from '../node-template.ts';

/** What an operator would write about a pool in a controller's configuration. */
export type GroupOutline = Pick<Group, 'name' | 'min' | 'max' | 'template'>;

export function outlineOf(pool: PoolSpec): GroupOutline {
  return { name: pool.name, min: pool.min, max: pool.max, template: templateOf(pool) };
}

export function templateOf(pool: PoolSpec): NodeTemplate {
  const { capacity, labels, taints } = nodeTemplateOf(pool);
  const { cpu, memory } = resourcesOf(capacity);
  return { cpu: cpu / 1000, memoryMi: memory / 2 ** 20, labels, taints };
}
