import { isData, type Located, listAt, mapAt, textAt, valueAt } from '../input/record.ts';
import { timeAt } from '../input/time.ts';
import { type Entry, type Fact, numberOf } from './entry.ts';

const CLUSTER_API_MARK = 'cluster.x-k8s.io/delete-machine';
const GARDENER_PRIORITY = 'machinepriority.machine.sapcloud.io';
const GARDENER_MARKS = 'node.machine.sapcloud.io/trigger-deletion-by-mcm';
const POOL_LABELS = ['rke.cattle.io/rke-machine-pool-name', 'cluster.x-k8s.io/deployment-name', 'name'];

/** Turns a JSON Patch into the merge patch that does the same, so that every body is read alike. */
export function asObject(body: unknown): unknown {
  if (!Array.isArray(body)) return body;
  const object: Record<string, unknown> = Object.create(null);
  for (const operation of body.filter((one) => textAt(one, 'op') !== 'test')) {
    const keys = (textAt(operation, 'path') ?? '').split('/').slice(1);
    let parent = object;
    for (const [index, escaped] of keys.entries()) {
      const key = escaped.replaceAll('~1', '/').replaceAll('~0', '~');
      parent[key] =
        index === keys.length - 1
          ? (valueAt(operation, 'value') ?? null)
          : Object.assign(Object.create(null), parent[key]);
      parent = parent[key] as Record<string, unknown>;
    }
  }
  return object;
}

function limitsIn(annotations: Record<string, string>, pool: string): Fact[] {
  const limit = (end: string) => numberOf(Object.entries(annotations).find(([key]) => key.endsWith(end))?.[1]);
  const [min, max] = [limit('-min-size'), limit('-max-size')];
  return min === undefined && max === undefined ? [] : [{ type: 'limits', pool, min, max }];
}

type SizeFact = 'resized' | 'size-read';

export function factsOfRancherCluster(cluster: unknown, type: SizeFact): Fact[] {
  return listAt(cluster, 'spec.rkeConfig.machinePools').flatMap((entry): Fact[] => {
    const [pool, to] = [textAt(entry, 'name'), numberOf(valueAt(entry, 'quantity'))];
    if (!pool || to === undefined) return [];
    return [...limitsIn(mapAt(entry, 'machineDeploymentAnnotations'), pool), { type, pool, to }];
  });
}

/** Reads a MachineDeployment of Cluster API or Gardener, or its Scale. */
export function factsOfDeployment(object: unknown, pool: string, type: SizeFact): Fact[] {
  const annotations = mapAt(object, 'metadata.annotations');
  // A Scale leaves out a size of zero.
  const to = numberOf(valueAt(object, 'spec.replicas') ?? (textAt(object, 'kind') === 'Scale' ? 0 : undefined));
  const marked = (annotations[GARDENER_MARKS] ?? '').split(',').flatMap((mark) => mark.split('~')[0]?.trim() || []);
  return [
    ...limitsIn(annotations, pool),
    ...marked.map((machine): Fact => ({ type: type === 'resized' ? 'marked' : 'found-marked', machine, pool })),
    ...(to === undefined ? [] : [{ type, pool, to }]),
  ];
}

/** Rancher labels the Machines and MachineDeployments that it makes for a Cluster. */
export const rancherClusterOf = (object: unknown): string | undefined =>
  mapAt(object, 'metadata.labels')['rke.cattle.io/cluster-name'];

export function poolOfMachine(machine: unknown): string | undefined {
  const labels = mapAt(machine, 'metadata.labels');
  return POOL_LABELS.map((label) => labels[label]).find(Boolean);
}

/** Whether a Machine, or a patch of one, sets or removes the mark. It is undefined if it does not mention the mark. */
export function markIn(machine: unknown): boolean | undefined {
  const annotations = valueAt(machine, 'metadata.annotations');
  if (!isData(annotations)) return undefined;
  if (CLUSTER_API_MARK in annotations) return annotations[CLUSTER_API_MARK] !== null;
  return GARDENER_PRIORITY in annotations ? annotations[GARDENER_PRIORITY] === '1' : undefined;
}

/** A stored Machine says since when it has been running or going, which shows when it filled a slot. */
export function pastOfMachine(machine: unknown, record: Located): Entry[] {
  const [name, pool] = [textAt(machine, 'metadata.name'), poolOfMachine(machine)];
  if (!name || !isData(machine)) return [];
  const namespace = textAt(machine, 'metadata.namespace');
  const scope = namespace && [namespace, rancherClusterOf(machine)].filter(Boolean).join('/');
  const at = (path: string, fact: Fact, later = 0): Entry[] => {
    const time = timeAt({ ...record, data: machine }, path);
    return time === undefined
      ? []
      : [{ time: time + later, record, source: 'audit', scope, facts: [fact], backdated: true }];
  };
  const about = { machine: name, pool };
  const isRunning = (textAt(machine, 'status.phase') ?? textAt(machine, 'status.currentStatus.phase')) === 'Running';
  const since = valueAt(machine, 'status.currentStatus') ? 'status.currentStatus.lastUpdateTime' : 'status.lastUpdated';
  return [
    ...at('metadata.creationTimestamp', { type: 'launched', ...about }),
    ...(isRunning ? at(since, { type: 'running', ...about }) : []),
    // The timestamp is rounded down, and must not come before the request that set it, if the log has that.
    ...at('metadata.deletionTimestamp', { type: 'taken', ...about }, 1000),
  ];
}
