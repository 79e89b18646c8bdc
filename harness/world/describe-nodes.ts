import type { Host, NodeDescription } from '../../fakes/kubernetes/actors/kubelet.ts';
import { PLAIN_NODE } from '../../fakes/kubernetes/actors/node-object.ts';
import { NODES, POOL_LABEL, SERVES_LABEL, ZONE_LABEL } from '../../fakes/kubernetes/actors/objects.ts';
import type { ObjectCache } from '../../fakes/kubernetes/object-cache.ts';
import type { PoolSpec } from '../contract/given.ts';
import { nodeTemplateOf } from './node-template.ts';

/** Controllers treat a young Node more gently than an established one, for at most an hour or so. */
export const STARTING_AGE_MS = 6 * 3_600_000;

/** Returns the function that tells the kubelet what a machine's Node is to look like. */
export function describeNodes(pools: readonly PoolSpec[], objectCache: ObjectCache): (host: Host) => NodeDescription {
  const given = new Map(pools.flatMap(({ machines }) => machines.map((machine) => [machine.name, machine])));

  function emptiestZone({ name, zones = [] }: PoolSpec): string | undefined {
    if (zones.length < 2) return zones[0];
    const taken = [...objectCache.of(NODES).all()]
      .filter(({ metadata }) => metadata.labels?.[POOL_LABEL] === name)
      .map(({ metadata }) => metadata.labels?.[ZONE_LABEL]);
    const sizeOf = (zone: string) => taken.filter((other) => other === zone).length;
    return zones.toSorted((a, b) => sizeOf(a) - sizeOf(b))[0];
  }

  return (host) => {
    const pool = pools.find(({ name }) => name === host.pool);
    if (!pool) return { ...PLAIN_NODE, labels: { ...PLAIN_NODE.labels, [SERVES_LABEL]: host.pool } };
    const machine = given.get(host.machine);
    return {
      ...nodeTemplateOf(pool),
      zone: host.zone ?? machine?.zone ?? emptiestZone(pool),
      ageMs: machine?.phase === 'Running' ? STARTING_AGE_MS : 0,
    };
  };
}
