import type { KubeObject } from '../kubernetes/api.ts';
import type { Collection } from '../kubernetes/object-cache.ts';
import type { Work } from './reconciler.ts';

interface ReplicaCounts {
  replicas: number;
  readyReplicas: number;
  availableReplicas: number;
}

/** The status of a set or a deployment that has these machines. */
export function replicaCounts(machines: { running: boolean }[]): ReplicaCounts {
  const running = machines.filter((machine) => machine.running).length;
  return { replicas: machines.length, readyReplicas: running, availableReplicas: running };
}

/** The status of a deployment that has these sets. */
export function sumOfCounts(sets: KubeObject[]): ReplicaCounts {
  const sum = (field: keyof ReplicaCounts) =>
    sets.reduce((total, { status }) => total + ((status as Partial<ReplicaCounts> | undefined)?.[field] ?? 0), 0);
  return {
    replicas: sum('replicas'),
    readyReplicas: sum('readyReplicas'),
    availableReplicas: sum('availableReplicas'),
  };
}

/** The write that gives a set or a deployment these counts. Nothing, if its status is up to date. */
export function showCounts(objects: Collection, object: KubeObject, counts: ReplicaCounts): Work | undefined {
  const status = { ...counts, observedGeneration: object.metadata.generation };
  const shown = (object.status ?? {}) as Record<string, unknown>;
  if (Object.entries(status).every(([field, value]) => shown[field] === value)) return undefined;
  return () => objects.patch(object.metadata.name, { status }, 'status');
}
