import { type Node, parseNode } from '../node.ts';
import type { Pod } from '../pod.ts';
import type { Machine, Pool } from '../provider.ts';
import { parseResources } from '../resources.ts';

export function pod(cpu: number, fields: Partial<Pod> = {}): Pod {
  const requests = parseResources({ cpu: `${cpu}m`, pods: '1' });
  return {
    uid: '',
    namespace: '',
    name: '',
    kind: 'movable',
    unschedulable: false,
    labels: {},
    nodeSelector: {},
    tolerations: [],
    requests,
    ...fields,
  };
}

/** A machine whose Node is ready and has one core. */
export function machine(name: string, pods: Pod[] = [], fields: Partial<Node> = {}): Machine {
  const status = {
    allocatable: { cpu: '1', memory: '1Gi', pods: '110' },
    conditions: [{ type: 'Ready', status: 'True' }],
  };
  const node = { ...parseNode({ metadata: { name }, status }, new Map([[name, pods]]), 0), ...fields };
  return { id: name, name, node, leaving: false, deleting: false, marked: false };
}

export function pool(machines: Machine[], fields: Partial<Pool> = {}): Pool {
  return { name: 'workers', min: 0, max: 100, desired: machines.length, decremented: [], machines, ...fields };
}

export function nodesOf(pools: Pool[]): Node[] {
  return pools.flatMap(({ machines }) => machines.flatMap(({ node }) => node ?? []));
}
