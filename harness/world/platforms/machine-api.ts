import type { KubeObject } from '../../../fakes/kubernetes/api.ts';
import type { Collection } from '../../../fakes/kubernetes/object-cache.ts';
import { isAimedAt, isDelete } from '../../../fakes/kubernetes/target.ts';
import type { RequestName } from '../../model/request-names.ts';
import { aboutMachines, isRead, type ObjectNamer } from '../gateway/kubernetes.ts';
import { proposalOf } from '../gateway/writes/proposal.ts';
import { objectNamesOf } from '../gateway/writes/request-body.ts';

/** A control plane whose pools and machines are Kubernetes objects. */
export interface MachineApi {
  pools: Collection;
  sets?: Collection;
  machines: Collection;
  /** The pool of a set or a machine. */
  poolOf(object: KubeObject): string | undefined;
  isMarked(machine: KubeObject): boolean;
  /** The pools that one object describes, with their sizes. By default the object is one pool of `spec.replicas`. */
  sizes?(object: KubeObject): [pool: string, size: number][];
}

export const replicasOf = (object: KubeObject): number => Number((object.spec as { replicas?: number })?.replicas ?? 0);

/** Names a request by what it would do to the object as that stands now. */
export function machineNamer(api: MachineApi): ObjectNamer {
  const sizes = api.sizes ?? ((object: KubeObject): [string, number][] => [[object.metadata.name, replicasOf(object)]]);

  return (target, call) => {
    const subject = (['pool', 'set', 'machine'] as const).find((noun) => {
      const collection = api[`${noun}s`];
      return collection && isAimedAt(target, collection.kind);
    });
    const collection = subject && api[`${subject}s`];
    if (!collection) return undefined;
    const objectNames = objectNamesOf(target, call, collection);
    const current = collection.get(objectNames[0] ?? '');
    const machines = subject === 'machine' ? aboutMachines(objectNames) : {};
    const proposed = isRead(target) ? undefined : proposalOf(target, call, current);
    const object = current ?? proposed;
    const pool = object && (subject === 'pool' ? soleKey(sizes(object)) : api.poolOf(object));
    if (isRead(target)) return { names: [`${subject}.read`], pool, ...machines };

    const names: RequestName[] = [`${subject}.write`];
    if (subject === 'machine') {
      // A server-side apply creates an object that does not exist yet.
      if (target.verb === 'create' || (proposed && !current)) names.unshift('machine.create');
      else if (isDelete(target)) names.unshift('machine.delete');
      else if (current && proposed && api.isMarked(current) !== api.isMarked(proposed)) {
        names.unshift(api.isMarked(proposed) ? 'machine.mark' : 'machine.unmark');
      }
      return { names, pool, ...machines };
    }
    const sizesOf = (of: KubeObject | undefined) =>
      new Map(!of ? [] : subject === 'pool' ? sizes(of) : [[pool ?? '', replicasOf(of)]]);
    const before = sizesOf(current);
    const [resized, size = 0] =
      [...sizesOf(proposed)].find(([name, wanted]) => wanted !== (before.get(name) ?? 0)) ?? [];
    if (resized !== undefined)
      names.unshift(size > (before.get(resized) ?? 0) ? `${subject}.raise` : `${subject}.lower`);
    return { names, pool: resized || pool };
  };
}

/**
 * Erases `status.observedGeneration` from every object, and returns a test of whether all have it again. A controller
 * writes that field only after it has acted on the object, so its return shows that the controller has caught up.
 */
export async function probeStatus(collections: Collection[], alongWith: object = {}): Promise<() => boolean> {
  const answered = (object: KubeObject | undefined) =>
    !object || (object.status as { observedGeneration?: number })?.observedGeneration === object.metadata.generation;
  const probed = collections.flatMap((collection) =>
    [...collection.all()].map(({ metadata }) => ({ collection, name: metadata.name })),
  );
  for (const { collection, name } of probed)
    await collection.patch(name, { status: { ...alongWith, observedGeneration: null } }, 'status');
  return () => probed.every(({ collection, name }) => answered(collection.get(name)));
}

const soleKey = (entries: [string, number][]) => (entries.length === 1 ? entries[0]?.[0] : undefined);
