import jsonPatch from 'fast-json-patch';
import mergePatch from 'json-merge-patch';
import type { KubeObject } from '../../../fakes/kubernetes/api.ts';
import type { Collection } from '../../../fakes/kubernetes/object-cache.ts';
import type { Target } from '../../../fakes/kubernetes/target.ts';
import type { RequestName } from '../../model/request-names.ts';
import type { Call } from '../gateway/call.ts';
import { isRead, type ObjectNamer } from '../gateway/kubernetes.ts';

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
    const subject = (['pool', 'set', 'machine'] as const).find((noun) => isAimedAt(target, api[`${noun}s`]));
    if (!subject) return undefined;
    const current = api[`${subject}s`]?.get(target.name ?? '');
    const machine = subject === 'machine' ? target.name : undefined;
    const proposed = isRead(target) ? undefined : proposal(target, call, current);
    const object = current ?? proposed;
    const pool = object && (subject === 'pool' ? soleKey(sizes(object)) : api.poolOf(object));
    if (isRead(target)) return { names: [`${subject}.read`], pool, machine };

    const names: RequestName[] = [`${subject}.write`];
    if (subject === 'machine') {
      if (target.verb === 'create') names.unshift('machine.create');
      else if (target.verb.startsWith('delete')) names.unshift('machine.delete');
      else if (current && proposed && api.isMarked(current) !== api.isMarked(proposed)) {
        names.unshift(api.isMarked(proposed) ? 'machine.mark' : 'machine.unmark');
      }
      return { names, pool, machine };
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

function isAimedAt({ group, resource }: Target, collection: Collection | undefined): boolean {
  return collection?.kind.resource === resource && collection.kind.apiVersion.startsWith(`${group}/`);
}

const soleKey = (entries: [string, number][]) => (entries.length === 1 ? entries[0]?.[0] : undefined);

/** Returns the object as the write would leave it, or nothing for a body that the server will refuse anyway. */
function proposal({ verb, subresource }: Target, call: Call, current: KubeObject | undefined): KubeObject | undefined {
  if (subresource === 'status' || verb.startsWith('delete')) return undefined;
  try {
    const body = JSON.parse(call.body);
    let object: KubeObject = body;
    if (Array.isArray(body)) object = jsonPatch.applyPatch(current, body, true, false).newDocument as KubeObject;
    else if (verb === 'patch') object = mergePatch.apply(structuredClone(current ?? {}), body);
    return typeof object.metadata === 'object' && object.metadata !== null ? object : undefined;
  } catch {
    return undefined;
  }
}
