import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import type { Change } from '../call.ts';
import { coversChange, type WriteRule } from './rule.ts';

/**
 * Returns a function that takes each write to an object, and names a field that now breaks its rule's `onlyWhile`. It
 * remembers the fields that controllers have set, because the write that ends the condition may be a later one.
 */
export function trackLeftovers() {
  const fieldsByObject = new Map<string | undefined, Map<string, WriteRule>>();
  return (rules: readonly WriteRule[], changes: Change[], object: KubeObject): string | undefined => {
    const { uid } = object.metadata;
    for (const change of changes) {
      const rule = rules.find((one) => one.onlyWhile && coversChange(one, change, object));
      if (!rule) continue;
      if (change.after === undefined) fieldsByObject.get(uid)?.delete(change.path);
      else fieldsByObject.set(uid, (fieldsByObject.get(uid) ?? new Map()).set(change.path, rule));
    }
    const [path] = [...(fieldsByObject.get(uid) ?? [])].find(([, rule]) => !rule.onlyWhile?.(object)) ?? [];
    return path && `which leaves ${path} on an object that stays`;
  };
}
