import { DIALECTS } from '../../../../fakes/cluster-api/dialects.ts';
import {
  kindsOf,
  type Machine,
  poolOf,
  revisionOf,
  type Scalable,
  type Version,
} from '../../../../fakes/cluster-api/objects.ts';
import { isReady, NODES } from '../../../../fakes/kubernetes/actors/objects.ts';
import { replicasOf } from '../machine-api.ts';
import type { World } from '../platform.ts';
import { machineFacts } from './machine-facts.ts';
import { limitsOf } from './size-limits.ts';

/** Tells the fleet of every change to a MachineDeployment, a MachineSet or a Machine. */
export function reportFleet({ objectCache, kubelet, report }: World, version: Version): void {
  const kinds = kindsOf(version);
  const machines = objectCache.of<Machine>(kinds.machines);

  function reportMachine(name: string) {
    const machine = machines.get(name);
    const facts = machine && machineFacts(machine, poolOf(machine) ?? '');
    const node = kubelet.node(name);
    // Cluster API calls a Machine Running for as long as it has had a Node, but available only while that is ready.
    const lapsed = facts?.phase === 'Running' && !(node && isReady(node));
    report.machine(name, lapsed ? { ...facts, phase: 'Unknown' } : facts);
  }

  objectCache.of<Scalable>(kinds.deployments).subscribe((deployment, _previous, name) => {
    if (!deployment) return;
    const { maxSurge, maxUnavailable, deletePolicy } = DIALECTS[version].strategyOf(deployment);
    const settings = { ...limitsOf(deployment), maxSurge, maxUnavailable, deletePolicy };
    report.pool(name, { desired: replicasOf(deployment), revision: revisionOf(deployment), ...settings });
  });
  objectCache.of<Scalable>(kinds.sets).subscribe((set, _previous, name) => {
    report.set(name, set && { pool: poolOf(set) ?? '', revision: revisionOf(set), desired: replicasOf(set) });
  });
  machines.subscribe((_machine, _previous, name) => reportMachine(name));
  objectCache.of(NODES).subscribe((_node, _previous, name) => reportMachine(kubelet.machineOf(name)));
}
