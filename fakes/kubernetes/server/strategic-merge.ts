import { type Fields, isEqual, isRecord, own } from './json.ts';
import { badRequest } from './status.ts';

/** The `patchMergeKey` of each list in the served kinds, by field name. Any other list is replaced whole. */
const MERGE_KEYS = new Map(
  Object.entries({
    addresses: 'type',
    conditions: 'type',
    containers: 'name',
    env: 'name',
    ephemeralContainers: 'name',
    hostAliases: 'ip',
    hostIPs: 'ip',
    imagePullSecrets: 'name',
    initContainers: 'name',
    ownerReferences: 'uid',
    podIPs: 'ip',
    resourceClaims: 'name',
    schedulingGates: 'name',
    secrets: 'name',
    topologySpreadConstraints: 'topologyKey',
    volumeDevices: 'devicePath',
    volumeMounts: 'mountPath',
    volumes: 'name',
    'containers.ports': 'containerPort',
    'initContainers.ports': 'containerPort',
    'spec.ports': 'port',
    'spec.drivers': 'name',
  }),
);

/** Lists of strings that merge as sets. */
const SETS = new Set(['metadata.finalizers', 'spec.podCIDRs']);

const ORDER = '$setElementOrder/';
const REMOVE = '$deleteFromPrimitiveList/';

/** Applies a strategic merge patch, directives included, leaving the target as it was. */
export function strategicMerge(target: unknown, patch: Fields, parent = ''): Fields {
  const { $patch: directive, $retainKeys: retained, ...changes } = patch;
  if (directive === 'delete') return {};
  if (directive !== undefined && directive !== 'replace') throw badRequest('unknown patch type in $patch');
  const kept = Object.entries(isRecord(target) && !directive ? target : {});
  const result = Object.fromEntries(Array.isArray(retained) ? kept.filter(([key]) => retained.includes(key)) : kept);

  for (const field of new Set(Object.keys(changes).map((key) => key.replace(ORDER, '').replace(REMOVE, '')))) {
    const [old, value] = [own(result, field), own(changes, field)];
    const path = `${parent}.${field}`;
    const key = MERGE_KEYS.get(path) ?? MERGE_KEYS.get(field);
    if (value === null) delete result[field];
    // When the field does not exist yet, the real server drops a `$patch` directive together with its sibling keys.
    else if (isRecord(value) && value.$patch && old === undefined) continue;
    else if (isRecord(value)) result[field] = strategicMerge(old, value, field);
    else if ((key || SETS.has(path)) && Array.isArray(value ?? old)) {
      const removed = listOf(changes[REMOVE + field]);
      const merged = mergeList(listOf(old), listOf(value), changes[ORDER + field], field, key);
      result[field] = merged.filter((item) => !removed.includes(item));
    } else if (value !== undefined) result[field] = value;
  }
  return result;
}

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function mergeList(old: unknown[], patch: unknown[], order: unknown, field: string, key?: string): unknown[] {
  const identify = (item: unknown) => (key && isRecord(item) ? item[key] : item);
  const changes = patch.filter((item) => !isEqual(item, { $patch: 'replace' }));
  if (changes.length < patch.length) return changes;

  const merged = new Map(old.map((item) => [identify(item), item]));
  for (const item of changes) {
    const id = identify(item);
    if (key && (!isRecord(item) || id === undefined)) {
      throw badRequest(`an item of ${field} does not contain declared merge key: ${key}`);
    }
    if (isRecord(item) && item.$patch === 'delete') merged.delete(id);
    else merged.set(id, isRecord(item) ? strategicMerge(merged.get(id), item, field) : item);
  }
  const named = new Set((Array.isArray(order) ? order : changes).map(identify).filter((id) => merged.has(id)));
  const others = [...merged.keys()].filter((id) => !named.has(id));
  return interleave([...named], others, old.map(identify)).map((id) => merged.get(id));
}

/** Both lists keep their order. An item that the patch names goes first, unless it stood behind the other before. */
function interleave(named: unknown[], others: unknown[], before: unknown[]): unknown[] {
  const result: unknown[] = [];
  while (named.length > 0 && others.length > 0) {
    const other = before.indexOf(others[0]);
    result.push(other >= 0 && other < before.indexOf(named[0]) ? others.shift() : named.shift());
  }
  return [...result, ...named, ...others];
}
