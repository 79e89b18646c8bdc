import {
  DEPLOYMENTS,
  MACHINES,
  type Machine,
  PRIORITY,
  phaseOf,
  poolOf,
  type Scalable,
  SETS,
  TRIGGER_DELETION,
} from '../../../../fakes/gardener/objects.ts';
import { asksToKeep, type Vocabulary } from '../../../../fakes/gardener/vocabularies.ts';
import { revisionOf } from '../../../../fakes/gardener/write-pool.ts';
import { NODES } from '../../../../fakes/kubernetes/actors/objects.ts';
import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { isDeleting } from '../../../../fakes/machines/ownership.ts';
import type { MachineFacts, PoolFacts } from '../../../model/facts.ts';
import { replicasOf } from '../machine-api.ts';
import type { World } from '../platform.ts';
import { sizeAnnotations } from '../size-annotations.ts';

/** Gardener gives its autoscaler the limits as flags. Here they are annotations, so that a step can change them. */
export const { limitAnnotations, limitsOf } = sizeAnnotations('scalesafe.dev/');

const PHASES: Record<string, MachineFacts['phase']> = {
  Available: 'Running',
  Running: 'Running',
  Unknown: 'Unknown',
  Failed: 'Failed',
};

export const isMarked = (machine: KubeObject) => machine.metadata.annotations?.[PRIORITY] === '1';

export const markPatch = (marked: boolean) => ({ metadata: { annotations: { [PRIORITY]: marked ? '1' : null } } });

function listedIn(deployment: Scalable | undefined): string[] {
  const entries = deployment?.metadata.annotations?.[TRIGGER_DELETION]?.split(',') ?? [];
  return entries.map((entry) => entry.replace(/~.*/, ''));
}

function poolFacts(deployment: Scalable, { quota }: Vocabulary): PoolFacts {
  const { spec } = deployment;
  return {
    desired: replicasOf(deployment),
    ...limitsOf(deployment),
    maxSurge: spec.strategy?.rollingUpdate?.maxSurge ?? 0,
    maxUnavailable: spec.strategy?.rollingUpdate?.maxUnavailable ?? 0,
    preserveMax: Number(spec[quota] ?? 0),
    revision: revisionOf(deployment),
  };
}

/** Reports deployments, sets and machines as they change. */
export function observeObjects({ objectCache, kubelet, report }: World, vocabulary: Vocabulary): void {
  const deployments = objectCache.of<Scalable>(DEPLOYMENTS);
  const machines = objectCache.of<Machine>(MACHINES);

  function reportMachine(name: string) {
    const machine = machines.get(name);
    if (!machine) return;
    const phase = phaseOf(machine) ?? '';
    const deleting = machine.metadata.deletionTimestamp !== undefined || phase === 'Terminating';
    const preserveRequested = asksToKeep(vocabulary, machine, kubelet.node(name));
    report.machine(name, {
      pool: poolOf(machine),
      set: machine.metadata.ownerReferences?.find(({ kind }) => kind === SETS.kind)?.name,
      phase: PHASES[phase] ?? 'Pending',
      deleting,
      marked: isMarked(machine) || listedIn(deployments.get(poolOf(machine))).includes(name),
      preserveRequested,
      // `preserveExpiryTime` is no evidence of preservation, because the harness's own provider may have written it.
      preserved: preserveRequested && phase === 'Failed' && !deleting,
    });
  }

  deployments.subscribe((deployment, previous, name) => {
    for (const machine of [...listedIn(previous), ...listedIn(deployment)]) reportMachine(machine);
    report.pool(name, deployment && !isDeleting(deployment) ? poolFacts(deployment, vocabulary) : undefined);
  });
  objectCache.of<Scalable>(SETS).subscribe((set, _previous, name) => {
    report.set(name, set && { pool: poolOf(set), revision: revisionOf(set), desired: replicasOf(set) });
  });
  machines.subscribe((machine, _previous, name) => (machine ? reportMachine(name) : report.machine(name, undefined)));
  objectCache.of(NODES).subscribe((_node, _previous, name) => reportMachine(kubelet.machineOf(name)));
}
