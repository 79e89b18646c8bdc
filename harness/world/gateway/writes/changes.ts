import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { isRecord, own } from '../../../../fakes/kubernetes/server/json.ts';
import type { Change } from '../call.ts';

/** The server keeps these fields, or takes them from the request's path. No client chooses their values. */
const BOOKKEEPING =
  /^(apiVersion|metadata\.(resourceVersion|generation|managedFields|deletionTimestamp|deletionGracePeriodSeconds))$/;
/** In these maps the keys are data, and an empty value differs from none. */
const MAPS = new Set(['labels', 'annotations', 'matchLabels', 'nodeSelector']);
/** The fields that identify an item in a list: an owner, a container or pool, a taint, a condition. */
const ITEM_KEYS = ['uid', 'name', 'key', 'type'];

const DURATION = /^(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?$/;

/**
 * Lists the fields in which two versions of an object differ in meaning. A Go client that reads an object into its
 * types and writes it back adds and drops zero values, and spells `10m` as `10m0s`; none of that is a change.
 */
export function changesBetween(before: KubeObject, after: KubeObject): Change[] {
  const [old, next] = [leavesOf(before, after), leavesOf(after, before)];
  return [...new Set([...old.keys(), ...next.keys()])]
    .map((path) => ({ path, before: old.get(path), after: next.get(path) }))
    .filter((change) => meaningOf(change.path, change.before) !== meaningOf(change.path, change.after));
}

/** An object's plain values by path. Versions of an object share their unchanged parts, and those are passed over. */
function leavesOf(object: KubeObject, otherVersion: KubeObject): Map<string, unknown> {
  const leaves = new Map<string, unknown>();

  function visit(value: unknown, other: unknown, path: string, isMap = false) {
    if (BOOKKEEPING.test(path)) return;
    if (Array.isArray(value)) {
      const seen = new Set<unknown>();
      for (const [index, item] of value.entries()) {
        const key = (isRecord(item) ? ITEM_KEYS.map((field) => item[field]).find(Boolean) : item) ?? index;
        visit(item, undefined, `${path}[${escaped(seen.has(key) ? `${key}#${index}` : key)}]`);
        seen.add(key);
      }
    } else if (isRecord(value)) {
      for (const [key, item] of Object.entries(value)) {
        const counterpart = isRecord(other) ? own(other, key) : undefined;
        if (item === counterpart) continue;
        const step = isMap || !/^\w+$/.test(key) ? `[${escaped(key)}]` : `${path && '.'}${key}`;
        visit(item, counterpart, path + step, MAPS.has(key));
      }
    } else if (value !== null) leaves.set(path, value);
  }

  visit(object, otherVersion, '');
  return leaves;
}

/** A bracket in a key would otherwise end the key early, and let one field pass for another. */
const escaped = (key: unknown) => `${key}`.replaceAll(']', '%5D');

function meaningOf(path: string, value: unknown): unknown {
  if (path.endsWith(']')) return value;
  if (!value) return undefined;
  const duration = typeof value === 'string' && DURATION.exec(value);
  if (!duration) return value;
  const [hours = 0, minutes = 0, seconds = 0] = duration.slice(1).map((part) => Number(part ?? 0));
  return `${hours * 3600 + minutes * 60 + seconds}s`;
}
