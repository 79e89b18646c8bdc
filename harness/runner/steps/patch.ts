import { NODES } from '../../../fakes/kubernetes/actors/objects.ts';
import type { Collection } from '../../../fakes/kubernetes/object-cache.ts';
import { ability } from '../ability.ts';
import type { Effect } from './context.ts';

export const patch: Effect<'patch', 'plane' | 'objectCache' | 'kubelet'> = async (
  { node, machine, pool, object, merge },
  { plane, objectCache, kubelet },
) => {
  async function locate(): Promise<[Collection, name: string]> {
    if (node) return [objectCache.of(NODES), kubelet.nodeName(node)];
    if (!object) return ability(plane, 'objectOf')(machine ? 'machine' : 'pool', `${machine ?? pool}`);
    const collection = objectCache.of(object);
    if (!collection.get(object.name)) await collection.create({ ...merge, metadata: { name: object.name } });
    return [collection, object.name];
  }

  const [collection, name] = await locate();
  const { status, ...rest } = merge;
  if (Object.keys(rest).length > 0) await collection.patch(name, rest);
  if (status) await collection.patch(name, { status }, 'status');
};
