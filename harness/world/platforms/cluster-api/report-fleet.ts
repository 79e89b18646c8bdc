import { DIALECTS } from '../../../../fakes/cluster-api/dialects.ts';
import {
  CLUSTER_NAME,
  kindsOf,
  type Machine,
  revisionOf,
  type Scalable,
  type Version,
} from '../../../../fakes/cluster-api/objects.ts';
import type { Site } from '../../../../fakes/cluster-api/site.ts';
import { isReady, NODES } from '../../../../fakes/kubernetes/actors/objects.ts';
import { isDeleting } from '../../../../fakes/machines/ownership.ts';
import { replicasOf } from '../machine-api.ts';
import type { World } from '../platform.ts';
import { onLostServer } from './lost-servers.ts';
import { machineFacts } from './machine-facts.ts';
import { limitsOf } from './size-limits.ts';

/** Reports each MachineDeployment as a pool. A pool is deleted once the deletion of it or its Cluster has begun. */
export function reportPools({ objectCache, report }: World, version: Version): void {
  const clusters = objectCache.of(kindsOf(version).clusters);
  const deployments = objectCache.of<Scalable>(kindsOf(version).deployments);

  function reportPool(name: string) {
    const deployment = deployments.get(name);
    const cluster = clusters.get(CLUSTER_NAME);
    if (!deployment || !cluster || isDeleting(deployment) || isDeleting(cluster)) return report.pool(name, undefined);
    const { maxSurge, maxUnavailable, deletePolicy } = DIALECTS[version].strategyOf(deployment);
    const settings = { ...limitsOf(deployment), maxSurge, maxUnavailable, deletePolicy };
    report.pool(name, { desired: replicasOf(deployment), revision: revisionOf(deployment), ...settings });
  }

  deployments.subscribe((_deployment, _previous, name) => reportPool(name));
  clusters.subscribe(() => {
    for (const { metadata } of deployments.all()) reportPool(metadata.name);
  });
}

/** Reports every change to a MachineSet or a Machine. */
export function reportMachines(
  { report }: World,
  { objectCache, workloadCache, kubelet, version, poolOf }: Site,
): void {
  const kinds = kindsOf(version);
  const machines = objectCache.of<Machine>(kinds.machines);
  /** The removal of these has begun, although their Machines do not say so. */
  const serverless = new Set<string>();

  function reportMachine(name: string) {
    const machine = machines.get(name);
    const facts = machine && machineFacts(machine, poolOf(machine) ?? '');
    if (!facts) serverless.delete(name);
    else if (serverless.has(name)) facts.deleting = true;
    const node = kubelet.node(name);
    // Cluster API calls a Machine Running for as long as it has had a Node, but available only while that is ready.
    const lapsed = facts?.phase === 'Running' && !(node && isReady(node));
    report.machine(name, lapsed ? { ...facts, phase: 'Unknown' } : facts);
  }

  objectCache.of<Scalable>(kinds.sets).subscribe((set, _previous, name) => {
    report.set(name, set && { pool: poolOf(set) ?? '', revision: revisionOf(set), desired: replicasOf(set) });
  });
  machines.subscribe((_machine, _previous, name) => reportMachine(name));
  onLostServer(objectCache, version, (name) => {
    serverless.add(name);
    reportMachine(name);
  });
  workloadCache.of(NODES).subscribe((_node, _previous, name) => reportMachine(kubelet.machineOf(name)));
}
