import { instanceTypeOf } from '../../../../fakes/aws/instance-types.ts';
import { createStandaloneInstances, type StandaloneInstance } from '../../../../fakes/aws/standalone/instances.ts';
import { DEFAULT_ZONE, providerIdOf } from '../../../../fakes/aws/zones.ts';
import { resourcesOf } from '../../../../fakes/kubernetes/actors/quantities.ts';
import { machineSizeOf, type PoolSpec } from '../../../contract/given.ts';
import type { World } from '../platform.ts';
import { collectionsOf, NODE_POOL_LABEL, type NodeClaim } from './objects.ts';

export function sizeOf(pool: PoolSpec) {
  const { cpu, memory } = resourcesOf(machineSizeOf(pool));
  return { cpu: cpu / 1000, memoryMi: memory / 2 ** 20 };
}

export const instanceTypeFor = (pool: PoolSpec) => instanceTypeOf(sizeOf(pool));
export const zonesOf = ({ zones }: PoolSpec) => [...new Set(zones ?? [DEFAULT_ZONE])];

export type Site = ReturnType<typeof createSite>;

/** What the parts of the platform share in one run: the objects, the instances, and the way from one to the other. */
export function createSite(world: World) {
  const { kubelet, objectCache } = world;
  const instances = createStandaloneInstances(world);
  /** By the name of their NodePool. */
  const pools = new Map<string, PoolSpec>();

  function instanceWith(providerId: unknown): StandaloneInstance | undefined {
    const instance = instances.get(`${providerId}`.replace(/.*\//, ''));
    return instance && providerIdOf(instance) === providerId ? instance : undefined;
  }

  return {
    ...world,
    ...collectionsOf(objectCache),
    instances,
    pools,
    /** These kinds have no namespace, so on a server that runs share their names take the suffix that Nodes have. */
    objectName: kubelet.nodeName,
    plainName: (objectName: string) => objectName.replace(kubelet.nodeName(''), ''),
    instanceNamed: (machine: string) => instances.all().findLast(({ name }) => name === machine),
    instanceOf: (claim: NodeClaim | undefined) => instanceWith(claim?.status?.providerID),
    poolOf: (claim: NodeClaim | undefined) => pools.get(`${claim?.metadata.labels?.[NODE_POOL_LABEL]}`),
  };
}
