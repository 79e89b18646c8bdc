import { CLUSTER_NAME, IMAGE_ID, SECURITY_GROUP_ID } from '../../../../fakes/aws/defaults.ts';
import type { LaunchRequest } from '../../../../fakes/aws/standalone/instances.ts';
import { DEFAULT_ZONE } from '../../../../fakes/aws/zones.ts';
import { NODES, ZONE_LABEL } from '../../../../fakes/kubernetes/actors/objects.ts';
import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { timestamp } from '../../../../fakes/time/clock.ts';
import type { MachineSpec, PoolSpec } from '../../../contract/given.ts';
import { STARTING_AGE_MS } from '../../describe-nodes.ts';
import { nodeTemplateOf } from '../../node-template.ts';
import {
  CAPACITY_TYPE_LABEL,
  FINALIZER,
  NODE_CLASS_LABEL,
  NODE_POOL_LABEL,
  REVISION_LABEL,
  revisionOf,
  STARTUP_TAINT,
} from './objects.ts';
import { hostOf } from './run-nodes.ts';
import { instanceTypeFor, type Site, zonesOf } from './site.ts';
import { claimTemplate } from './write-pool.ts';

type Traits = Pick<MachineSpec, 'zone' | 'spot' | 'revision'>;

/** What Karpenter would have asked EC2 for. */
function launchRequest(
  site: Site,
  pool: PoolSpec,
  { zone = DEFAULT_ZONE, spot = false, revision }: Traits,
): LaunchRequest {
  const name = site.objectName(pool.name);
  const owners = { [NODE_POOL_LABEL]: name, [NODE_CLASS_LABEL]: name };
  const tags = { ...owners, 'eks:eks-cluster-name': CLUSTER_NAME, [`kubernetes.io/cluster/${CLUSTER_NAME}`]: 'owned' };
  const labels = { ...owners, [CAPACITY_TYPE_LABEL]: spot ? 'spot' : 'on-demand', [REVISION_LABEL]: `${revision}` };
  return {
    type: instanceTypeFor(pool).name,
    zone,
    spot,
    tags: new Map(Object.entries(tags)),
    securityGroupIds: [SECURITY_GROUP_ID],
    kubelet: { labels, taints: [{ key: STARTUP_TAINT, effect: 'NoExecute' }] },
  };
}

/** Adds an instance that no claim knows of, as a launch that was never recorded would leave behind. */
export function addOrphan(site: Site, pool: PoolSpec, machine: string): void {
  const revision = revisionOf(site.nodePools.get(site.objectName(pool.name)));
  site.instances.add(pool.name, machine, launchRequest(site, pool, { zone: zonesOf(pool)[0], revision }));
}

const ownedBy = ({ apiVersion, kind, metadata: { name, uid } }: KubeObject) => ({
  finalizers: [FINALIZER],
  ownerReferences: [{ apiVersion, kind, name, uid: `${uid}`, blockOwnerDeletion: true }],
});

/** Adds the instance, the claim and the Node of a machine whose launch was completed long ago. */
export async function addStartingMachine(site: Site, pool: PoolSpec, machine: MachineSpec): Promise<void> {
  const { instances, kubelet, nodeClaims, nodePools, objectCache, clock } = site;
  const [name, poolName] = [site.objectName(machine.name), site.objectName(pool.name)];
  const request = launchRequest(site, pool, machine);
  const tags = new Map([...request.tags, ['Name', name], ['karpenter.sh/nodeclaim', name]]);
  const host = hostOf(instances.add(pool.name, machine.name, { ...request, tags }, STARTING_AGE_MS));

  const { metadata, spec } = claimTemplate(pool, poolName, machine.revision);
  const labels = { ...metadata.labels, ...host.labels, [ZONE_LABEL]: request.zone };
  const claim = await nodeClaims.create({
    metadata: { name, labels, ...ownedBy(nodePools.get(poolName) as KubeObject) },
    spec,
  });
  const { capacity } = nodeTemplateOf(pool);
  const since = { lastTransitionTime: timestamp(clock.now() - STARTING_AGE_MS), observedGeneration: 1 };
  const conditions = ['Launched', 'Registered', 'Initialized', 'Ready'].map((type) => ({
    type,
    status: 'True',
    reason: type,
    message: '',
    ...since,
  }));
  const launch = { providerID: host.providerId, nodeName: name, imageID: IMAGE_ID };
  await nodeClaims.patch(name, { status: { ...launch, capacity, allocatable: capacity, conditions } }, 'status');

  const opened = { 'karpenter.sh/registered': 'true', 'karpenter.sh/initialized': 'true' };
  await kubelet.register({ ...host, taints: [], labels: { ...host.labels, ...opened } });
  await objectCache.of(NODES).patch(name, { metadata: ownedBy(claim) });
}
