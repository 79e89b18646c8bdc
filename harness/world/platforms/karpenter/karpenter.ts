import { looseDefinition } from '../../../../fakes/kubernetes/definition.ts';
import type { PoolSpec } from '../../../contract/given.ts';
import { PRESERVATION_EVENTS, SET_EVENTS, SET_REQUESTS } from '../../../model/absences.ts';
import { whyNoSuchGroup } from '../aws/group-traits.ts';
import type { ControlPlane, Platform, Resize, World } from '../platform.ts';
import { karpenterWrites } from '../writes/karpenter.ts';
import { collectOwned } from './collect-owned.ts';
import { objectNamer } from './name-requests.ts';
import { NODE_CLAIMS, NODE_CLASSES, NODE_POOLS, revisionOf } from './objects.ts';
import { reportFleet } from './report-fleet.ts';
import { runNodes } from './run-nodes.ts';
import { serveAws } from './serve-aws.ts';
import { createSite, instanceTypeFor, sizeOf } from './site.ts';
import { addOrphan, addStartingMachine } from './starting-machines.ts';
import { age, probe } from './without-fast-forward.ts';
import { claimTemplate, limitsOf, writePool } from './write-pool.ts';

/** Karpenter's objects over EC2. The harness plays the cloud, the kubelets and the cloud controller. */
export const karpenter: Platform = {
  name: 'karpenter',
  roles: ['provisioner'],
  features: () => ['targeted-delete', 'scale-from-zero', 'lagging-reads', 'spot'],
  lacks: () => ({
    abilities: ['mark', 'preserve', 'surge', 'pending', 'protect', 'preserveMax'],
    events: [...SET_EVENTS, ...PRESERVATION_EVENTS, 'pool.resized', 'machine.marked', 'machine.unmarked'],
    phases: ['Unknown', 'Failed'],
    requests: [...SET_REQUESTS, 'pool.raise', 'pool.lower', 'machine.unmark'],
    whyNotBuild,
  }),
  definitions: () => [NODE_POOLS, NODE_CLAIMS, NODE_CLASSES].map((kind) => looseDefinition(kind)),
  start,
};

function whyNotBuild(pool: PoolSpec): string | undefined {
  const why = whyNoSuchGroup(pool, sizeOf(pool));
  if (why || pool.limitOn !== 'cpu' || instanceTypeFor(pool).cpu === sizeOf(pool).cpu) return why;
  return `its limit is on CPUs, so its machines must have those of an instance type, such as ${instanceTypeFor(pool).cpu}`;
}

async function start(world: World): Promise<ControlPlane> {
  const site = createSite(world);
  const { instances, pools, nodePools, nodeClaims, objectCache, objectName } = site;
  const specOf = (pool: string) => pools.get(objectName(pool)) as PoolSpec;
  const withId = (act: (id: string) => void) => async (machine: string) => {
    const instance = site.instanceNamed(machine);
    if (instance) act(instance.id);
  };
  const limits = (pool: string, { max }: Resize) => max !== undefined && { limits: limitsOf(specOf(pool), max) };
  const claimOf = (machine: string) => [...nodeClaims.all()].find((claim) => site.instanceOf(claim)?.name === machine);

  reportFleet(site);
  runNodes(site);
  collectOwned(site);

  return {
    api: serveAws(site),
    namer: objectNamer(site),
    writes: karpenterWrites(objectCache),
    async build(pool) {
      pools.set(objectName(pool.name), pool);
      await writePool(site, pool);
      for (const machine of pool.machines) await addStartingMachine(site, pool, machine);
    },
    scale: (pool, change) => nodePools.patch(objectName(pool), { spec: { ...limits(pool, change) } }),
    rollout(pool, change) {
      const name = objectName(pool);
      const template = claimTemplate(specOf(pool), name, revisionOf(nodePools.get(name)) + 1);
      return nodePools.patch(name, { spec: { template, ...limits(pool, change) } });
    },
    launch: async (pool, machine) => addOrphan(site, specOf(pool), machine),
    vanish: withId(instances.vanish),
    interrupt: withId(instances.shutDown),
    limit: instances.limit,
    probe: () => probe(site),
    age: (ms) => age(site, ms),
    objectOf: (subject, name) =>
      subject === 'pool'
        ? [nodePools, objectName(name)]
        : [nodeClaims, claimOf(name)?.metadata.name ?? objectName(name)],
  };
}
