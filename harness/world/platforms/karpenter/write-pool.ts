import { CLUSTER_NAME, DISCOVERY_TAG, NODE_ROLE } from '../../../../fakes/aws/defaults.ts';
import { ZONE_LABEL } from '../../../../fakes/kubernetes/actors/objects.ts';
import { toMs } from '../../../contract/duration.ts';
import type { PoolSpec } from '../../../contract/given.ts';
import { nodeTemplateOf } from '../../node-template.ts';
import { capacityAnnotations } from '../capacity-annotations.ts';
import { CAPACITY_TYPE_LABEL, INSTANCE_TYPE_LABEL, NODE_CLASSES, REVISION_LABEL } from './objects.ts';
import { instanceTypeFor, type Site, sizeOf, zonesOf } from './site.ts';

// The operator's objects. Karpenter's defaults are written out, because the platform's own definitions have none.

export async function writePool(site: Site, pool: PoolSpec): Promise<void> {
  const name = site.objectName(pool.name);
  await site.nodeClasses.create({ metadata: { name }, spec: nodeClassSpec(pool) });
  await site.nodePools.create({
    metadata: { name, annotations: capacityAnnotations(pool) },
    spec: {
      limits: limitsOf(pool, pool.max),
      disruption: {
        consolidationPolicy: 'WhenEmptyOrUnderutilized',
        consolidateAfter: '0s',
        budgets: [{ nodes: `${pool.maxDisrupted ?? '100%'}` }],
      },
      template: claimTemplate(pool, name, pool.revision),
    },
  });
}

export const limitsOf = (pool: PoolSpec, max: number) =>
  pool.limitOn === 'cpu' ? { cpu: `${max * instanceTypeFor(pool).cpu}` } : { nodes: `${max}` };

export function claimTemplate(pool: PoolSpec, nodeClass: string, revision: number) {
  const { labels, taints } = nodeTemplateOf(pool);
  const { machines, drainTimeout } = pool;
  // The choice between the two markets is left open only where the pool starts with both.
  const markets = new Set(machines.map(({ spot }) => (spot ? 'spot' : 'on-demand')));
  const allowed = {
    [INSTANCE_TYPE_LABEL]: [instanceTypeFor(pool).name],
    [ZONE_LABEL]: zonesOf(pool),
    [CAPACITY_TYPE_LABEL]: markets.size > 0 ? [...markets] : ['on-demand'],
    [REVISION_LABEL]: [`${revision}`],
  };
  return {
    metadata: { labels: { ...labels, [REVISION_LABEL]: `${revision}` } },
    spec: {
      nodeClassRef: { group: NODE_CLASSES.apiVersion.split('/')[0], kind: NODE_CLASSES.kind, name: nodeClass },
      requirements: Object.entries(allowed).map(([key, values]) => ({ key, operator: 'In', values })),
      expireAfter: '720h',
      ...(taints.length > 0 && { taints }),
      ...(drainTimeout && { terminationGracePeriod: `${toMs(drainTimeout) / 1000}s` }),
    },
  };
}

/** The kubelet's reservations are chosen so that what Karpenter expects of a new Node is what that Node will offer. */
function nodeClassSpec(pool: PoolSpec) {
  const [type, size] = [instanceTypeFor(pool), sizeOf(pool)];
  const discovered = [{ tags: { [DISCOVERY_TAG]: CLUSTER_NAME } }];
  return {
    role: NODE_ROLE,
    amiSelectorTerms: [{ alias: 'al2023@latest' }],
    subnetSelectorTerms: discovered,
    securityGroupSelectorTerms: discovered,
    metadataOptions: {
      httpEndpoint: 'enabled',
      httpProtocolIPv6: 'disabled',
      httpPutResponseHopLimit: 1,
      httpTokens: 'required',
    },
    kubelet: {
      maxPods: Number(nodeTemplateOf(pool).capacity.pods),
      kubeReserved: {
        cpu: `${Math.round((type.cpu - size.cpu) * 1000)}m`,
        memory: `${Math.ceil(type.memoryMi - size.memoryMi)}Mi`,
      },
    },
  };
}
