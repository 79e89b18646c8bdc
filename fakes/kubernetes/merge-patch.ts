import { isRecord } from './server/json.ts';

/**
 * Applies a JSON merge patch (RFC 7386) and leaves the target as it was. The json-merge-patch package would not do:
 * it mutates the target, and drops the rest of a patch at a key named `prototype`, which is a legal label.
 */
export function mergePatch(target: unknown, patch: unknown): unknown {
  if (!isRecord(patch)) return patch;
  const result = new Map(Object.entries(isRecord(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) result.delete(key);
    else result.set(key, mergePatch(result.get(key), value));
  }
  return Object.fromEntries(result);
}
