import type { StandaloneInstance } from '../../../../fakes/aws/standalone/instances.ts';
import { NODES } from '../../../../fakes/kubernetes/actors/objects.ts';
import { resourcesOf } from '../../../../fakes/kubernetes/actors/quantities.ts';
import type { PoolSpec } from '../../../contract/given.ts';
import { LIMITS } from '../../../model/limits.ts';
import { type NodePool, REVISION_LABEL, revisionOf, STARTUP_TAINT } from './objects.ts';
import { instanceTypeFor, type Site } from './site.ts';

/** Reports each NodePool as a pool, each instance as a machine, and each NodeClaim as a claim. */
export function reportFleet(site: Site): void {
  const { report, instances, pools, nodePools, nodeClaims, kubelet, objectCache } = site;
  const revisions = new Map<string, number>();
  /** Instances whose Node has been deleted and waits on its finalizer. That is an order to remove the machine. */
  const condemned = new Set<string>();

  function revisionAtLaunch({ id, pool, kubelet: { labels } }: StandaloneInstance): number {
    const stated = Number(labels[REVISION_LABEL]);
    revisions.set(id, Number.isSafeInteger(stated) ? stated : revisionOf(nodePools.get(site.objectName(pool))));
    return revisions.get(id) as number;
  }

  function reportInstance(instance: StandaloneInstance, previous = instance) {
    const { id, name, pool, state } = instance;
    if (state === 'terminated') return previous.state === state || report.machine(name, undefined);
    report.machine(name, {
      pool,
      phase: state === 'pending' ? 'Pending' : 'Running',
      deleting: state === 'shutting-down' || condemned.has(id),
      revision: revisions.get(id) ?? revisionAtLaunch(instance),
    });
  }

  instances.subscribe(reportInstance);

  objectCache.of(NODES).subscribe((node, previous, name) => {
    if (!node?.metadata.deletionTimestamp || previous?.metadata.deletionTimestamp) return;
    const instance = site.instanceNamed(kubelet.machineOf(name));
    if (!instance) return;
    condemned.add(instance.id);
    reportInstance(instance);
  });

  nodePools.subscribe((nodePool, _previous, name) => {
    const pool = pools.get(name);
    if (!pool) return;
    if (!nodePool || nodePool.metadata.deletionTimestamp) return report.pool(pool.name, undefined);
    report.pool(pool.name, {
      max: maxOf(nodePool, pool),
      revision: revisionOf(nodePool),
      startupTaints: [STARTUP_TAINT],
    });
  });

  nodeClaims.subscribe((claim, previous, name) => {
    const instance = site.instanceOf(claim);
    const pool = site.poolOf(claim ?? previous)?.name ?? instance?.pool;
    const deleting = claim?.metadata.deletionTimestamp !== undefined;
    report.claim(site.plainName(name), claim && pool ? { pool, machine: instance?.name, deleting } : undefined);
  });
}

function maxOf({ spec: { limits = {} } }: NodePool, pool: PoolSpec): number {
  const { nodes = LIMITS.machines, cpu } = limits;
  const byCpu = cpu === undefined ? [] : [Math.floor(resourcesOf({ cpu }).cpu / 1000 / instanceTypeFor(pool).cpu)];
  return Math.min(countOf(nodes), ...byCpu);
}

/** A limit is a quantity, which a server may spell as `1k`. */
const countOf = (quantity: string | number) => Math.floor(resourcesOf({ cpu: quantity }).cpu / 1000);
