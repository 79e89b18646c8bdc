import type { StandaloneInstance } from '../../../../fakes/aws/standalone/instances.ts';
import { NODES } from '../../../../fakes/kubernetes/actors/objects.ts';
import { resourcesOf } from '../../../../fakes/kubernetes/actors/quantities.ts';
import type { PoolSpec } from '../../../contract/given.ts';
import { LIMITS } from '../../../model/limits.ts';
import { type NodeClaim, type NodePool, REVISION_LABEL, revisionOf, STARTUP_TAINT } from './objects.ts';
import { instanceTypeFor, type Site } from './site.ts';

/** Reports each NodePool as a pool, each instance as a machine, and each NodeClaim as a claim. */
export function reportFleet(site: Site): void {
  const { report, instances, pools, nodePools, nodeClaims, kubelet, objectCache } = site;
  const revisions = new Map<string, number>();
  /** The revision that each claim was made from. A label that is changed later renews no machine, and outdates none. */
  const claimRevisions = new Map<string, number>();
  const recorded = new Set<string>();
  /** For each pool, the keys of the taints in the user data of its instances. */
  const launchTaints = new Map<string, Set<string>>();
  /** Instances whose Node has been deleted and waits on its finalizer. That is an order to remove the machine. */
  const condemned = new Set<string>();

  function revisionAtLaunch({ id, pool, kubelet: { labels } }: StandaloneInstance): number {
    const stated = Number(labels[REVISION_LABEL]);
    revisions.set(id, Number.isSafeInteger(stated) ? stated : revisionOf(nodePools.get(site.objectName(pool))));
    return revisions.get(id) as number;
  }

  /** User data need not state a revision. A machine that was launched for an outdated claim is outdated all the same. */
  function inheritRevision(instance: StandaloneInstance, revision: number) {
    if (recorded.has(instance.id)) return;
    recorded.add(instance.id);
    if (revision >= (revisions.get(instance.id) ?? 0)) return;
    revisions.set(instance.id, revision);
    reportInstance(instance);
  }

  function reportInstance(instance: StandaloneInstance, previous = instance) {
    const { id, name, pool, state } = instance;
    if (state === 'terminated') return previous.state === state || report.machine(name, undefined);
    report.machine(name, {
      pool,
      phase: state === 'pending' ? 'Pending' : 'Running',
      deleting: state === 'shutting-down' || condemned.has(id),
      poweredOff: state === 'shutting-down',
      revision: revisions.get(id) ?? revisionAtLaunch(instance),
    });
  }

  function reportPool(name: string) {
    const [pool, nodePool] = [pools.get(name), nodePools.get(name)];
    if (!pool) return;
    if (!nodePool || nodePool.metadata.deletionTimestamp) return report.pool(pool.name, undefined);
    // A taint that the provisioner gives a new Node, and the operator did not ask for, is the provisioner's to lift.
    const startupTaints = [...new Set([STARTUP_TAINT, ...(launchTaints.get(pool.name) ?? [])])].filter(
      (key) => !pool.taints?.some((taint) => taint.key === key),
    );
    report.pool(pool.name, { max: maxOf(nodePool, pool), revision: revisionOf(nodePool), startupTaints });
  }

  instances.subscribe((instance, previous) => {
    const { pool, kubelet: settings } = instance;
    if (!previous) {
      launchTaints.set(pool, new Set([...(launchTaints.get(pool) ?? []), ...settings.taints.map(({ key }) => key)]));
      reportPool(site.objectName(pool));
    }
    reportInstance(instance, previous);
  });

  objectCache.of(NODES).subscribe((node, previous, name) => {
    if (!node?.metadata.deletionTimestamp || previous?.metadata.deletionTimestamp) return;
    const instance = site.instanceNamed(kubelet.machineOf(name));
    if (!instance) return;
    condemned.add(instance.id);
    reportInstance(instance);
  });

  nodePools.subscribe((_nodePool, _previous, name) => reportPool(name));

  nodeClaims.subscribe((claim, previous, name) => {
    const instance = site.instanceOf(claim);
    if (claim && !previous) claimRevisions.set(name, revisionAskedBy(claim));
    if (instance) inheritRevision(instance, claimRevisions.get(name) ?? Number.POSITIVE_INFINITY);
    const pool = site.poolOf(claim ?? previous)?.name ?? instance?.pool;
    const deleting = claim?.metadata.deletionTimestamp !== undefined;
    report.claim(site.plainName(name), claim && pool ? { pool, machine: instance?.name, deleting } : undefined);
  });
}

/** A claim that names no revision is taken to ask for the newest. */
function revisionAskedBy({ metadata }: NodeClaim): number {
  const stated = Number(metadata.labels?.[REVISION_LABEL]);
  return Number.isSafeInteger(stated) ? stated : Number.POSITIVE_INFINITY;
}

function maxOf({ spec: { limits = {} } }: NodePool, pool: PoolSpec): number {
  const { nodes = LIMITS.machines, cpu } = limits;
  const byCpu = cpu === undefined ? [] : [Math.floor(resourcesOf({ cpu }).cpu / 1000 / instanceTypeFor(pool).cpu)];
  return Math.min(countOf(nodes), ...byCpu);
}

/** A limit is a quantity, which a server may spell as `1k`. */
const countOf = (quantity: string | number) => Math.floor(resourcesOf({ cpu: quantity }).cpu / 1000);
