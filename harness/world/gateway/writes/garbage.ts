import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import type { WriteRule } from './rule.ts';

const ownersOf = (object: KubeObject | undefined) => object?.metadata.ownerReferences?.map(({ uid }) => uid) ?? [];

/**
 * Describes what a real garbage collector would delete because of a write, and the world would not: an object whose
 * last owner has just gone, or one that has just been left with no owner that exists.
 */
export function garbageLeftBy(
  before: KubeObject | undefined,
  after: KubeObject | undefined,
  rules: readonly WriteRule[],
): string | undefined {
  if (after && `${ownersOf(after)}` === `${ownersOf(before)}`) return undefined;
  const collections = [...new Set(rules.map(({ on }) => on))];
  const uids = new Set(collections.flatMap((collection) => [...collection.all()]).map(({ metadata }) => metadata.uid));
  const dependents = () =>
    collections
      .filter((collection) => !rules.some(({ on, garbageCollected }) => on === collection && garbageCollected))
      .flatMap((collection) => [...collection.all()])
      .filter((object) => ownersOf(object).includes(`${before?.metadata.uid}`));
  const isGarbage = (object: KubeObject) =>
    !object.metadata.deletionTimestamp && ownersOf(object).length > 0 && !ownersOf(object).some((uid) => uids.has(uid));
  const garbage = (after ? [after] : dependents()).find(isGarbage);
  return garbage && `after which the garbage collector would delete ${garbage.kind} ${garbage.metadata.name}`;
}
