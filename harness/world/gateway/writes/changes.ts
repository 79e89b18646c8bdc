import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { isRecord } from '../../../../fakes/kubernetes/server/json.ts';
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
  const [old, next] = [new Map(leavesOf(before, '')), new Map(leavesOf(after, ''))];
  return [...new Set([...old.keys(), ...next.keys()])]
    .map((path) => ({ path, before: old.get(path), after: next.get(path) }))
    .filter((change) => meaningOf(change.path, change.before) !== meaningOf(change.path, change.after));
}

function* leavesOf(value: unknown, path: string, isMap = false): Generator<[string, unknown]> {
  if (BOOKKEEPING.test(path)) return;
  if (Array.isArray(value)) {
    const seen = new Set<unknown>();
    for (const [index, item] of value.entries()) {
      const key = (isRecord(item) ? ITEM_KEYS.map((field) => item[field]).find(Boolean) : item) ?? index;
      yield* leavesOf(item, `${path}[${escaped(seen.has(key) ? `${key}#${index}` : key)}]`);
      seen.add(key);
    }
  } else if (isRecord(value)) {
    for (const [key, item] of Object.entries(value)) {
      const step = isMap || !/^\w+$/.test(key) ? `[${escaped(key)}]` : `${path && '.'}${key}`;
      yield* leavesOf(item, path + step, MAPS.has(key));
    }
  } else if (value !== null) yield [path, value];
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
