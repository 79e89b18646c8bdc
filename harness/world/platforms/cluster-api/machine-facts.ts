import { DELETE_MACHINE, isMarked } from '../../../../fakes/cluster-api/objects.ts';
import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import type { MachineFacts } from '../../../model/facts.ts';

export function markPatch(marked: boolean): object {
  return { metadata: { annotations: { [DELETE_MACHINE]: marked ? 'yes' : null } } };
}

/** Reads a Cluster API Machine, which is also what Rancher's machines are. */
export function machineFacts(machine: KubeObject, pool: string): MachineFacts {
  const { nodeRef } = (machine.status ?? {}) as { nodeRef?: unknown };
  return {
    pool,
    set: machine.metadata.ownerReferences?.find(({ kind }) => kind === 'MachineSet')?.name,
    phase: nodeRef ? 'Running' : 'Pending',
    deleting: machine.metadata.deletionTimestamp !== undefined,
    marked: isMarked(machine),
  };
}
