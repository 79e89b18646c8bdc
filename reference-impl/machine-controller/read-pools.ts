import type { View } from './action.ts';
import type { Dialect } from './dialect.ts';
import { annotation, controllerOf, type Node, type Pod, type Resource } from './kubernetes/resource.ts';
import type { Machine, MachineSet, Pool, Scalable } from './pool.ts';

const isStaying = ({ metadata }: Resource) => !metadata.deletionTimestamp;

function groupBy<T>(items: T[], keyOf: (item: T) => string | undefined): (key: string | undefined) => T[] {
  const groups = new Map<string | undefined, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key && !groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return (key) => groups.get(key) ?? [];
}

function resolve(limit: number | string, desired: number, round: (value: number) => number): number {
  return typeof limit === 'number' ? limit : round((Number.parseInt(limit, 10) * desired) / 100);
}

/** Links Machines to their Nodes by provider ID: the names are unrelated. */
export function readMachines(view: View, dialect: Dialect): Machine[] {
  const nodesWith = groupBy(view<Node>('nodes'), (node) => node.spec?.providerID);
  const podsOn = groupBy(view<Pod>('pods'), (pod) => pod.spec.nodeName);
  return view<Machine['object']>('machines').map((object) => {
    const [node] = nodesWith(object.spec.providerID);
    return {
      object,
      name: object.metadata.name,
      createdAt: Date.parse(object.metadata.creationTimestamp),
      deleting: !isStaying(object),
      drainTimeoutMs: dialect.drainTimeoutMs(object),
      node,
      pods: podsOn(node?.metadata.name),
      ...dialect.condition(object, node),
    };
  });
}

export function readPools(view: View, dialect: Dialect, machines: Machine[]): Pool[] {
  const machinesIn = groupBy(machines, ({ object }) => controllerOf(object)?.uid);
  const setsIn = groupBy(view<Scalable>('sets').filter(isStaying), (set) => controllerOf(set)?.uid);

  const readSet = (object: Scalable): MachineSet => ({
    object,
    name: object.metadata.name,
    replicas: object.spec.replicas ?? 0,
    revision: Number(annotation(object, `${dialect.annotationPrefix}revision`) ?? 0),
    sizedFor: Number(annotation(object, `${dialect.annotationPrefix}desired-replicas`)),
    machines: machinesIn(object.metadata.uid),
  });

  function readPool(object: Scalable): Pool {
    const desired = object.spec.replicas ?? 0;
    const strategy = dialect.strategy(object);
    const maxSurge = resolve(strategy.maxSurge ?? 1, desired, Math.ceil);
    const maxUnavailable = resolve(strategy.maxUnavailable ?? 0, desired, Math.floor);
    const sets = setsIn(object.metadata.uid)
      .map(readSet)
      .sort((a, b) => a.revision - b.revision);
    const identity = dialect.identity(object.spec.template);
    const newest = sets.findLast((set) => dialect.identity(set.object.spec.template) === identity);
    return {
      object,
      name: object.metadata.name,
      desired,
      maxSurge,
      // With neither allowance a rollout could never take a step.
      maxUnavailable: maxSurge === 0 ? Math.max(1, maxUnavailable) : maxUnavailable,
      deletePolicy: strategy.deletePolicy ?? 'Random',
      newest,
      old: sets.filter((set) => set !== newest),
    };
  }

  return view<Scalable>('deployments').filter(isStaying).map(readPool);
}
