import { createHash } from 'node:crypto';
import { type Action, annotate, POOL } from './action.ts';
import type { Dialect, Situation } from './dialect.ts';
import { annotation, ownedBy } from './kubernetes/resource.ts';
import type { SetPlan } from './plan-sets.ts';
import { type Machine, type MachineSet, type Pool, setsOf } from './pool.ts';

const HASH_LABEL = 'machine-template-hash';

const digest = (...values: string[]) => createHash('sha256').update(values.join()).digest('hex').slice(0, 8);

/** The newest set has the highest revision, also when it is an old one that the pool was rolled back to. */
function newestRevision({ newest, old }: Pool): number {
  return Math.max(newest?.revision ?? 1, ...old.map((set) => set.revision + 1));
}

function setAnnotations(pool: Pool, set: MachineSet | undefined, { annotationPrefix }: Dialect) {
  return {
    [`${annotationPrefix}revision`]: String(set && set !== pool.newest ? set.revision : newestRevision(pool)),
    [`${annotationPrefix}desired-replicas`]: String(pool.desired),
    [`${annotationPrefix}max-replicas`]: String(pool.desired + pool.maxSurge),
  };
}

function createSet(pool: Pool, replicas: number, dialect: Dialect): Action {
  const { apiVersion, spec } = pool.object;
  const hash = digest(dialect.identity(spec.template));
  const name = `${pool.name}-${hash}`;
  const labels = { ...spec.template.metadata?.labels, ...dialect.labels(pool, name), [HASH_LABEL]: hash };
  const annotations = setAnnotations(pool, undefined, dialect);
  const body = {
    apiVersion,
    kind: 'MachineSet',
    metadata: { name, labels, annotations, ownerReferences: ownedBy(pool.object) },
    spec: {
      ...dialect.setSpec(pool),
      replicas,
      selector: { matchLabels: { ...spec.selector.matchLabels, [HASH_LABEL]: hash } },
      template: { metadata: { ...spec.template.metadata, labels }, spec: spec.template.spec },
    },
  };
  return { verb: 'create', collection: 'sets', body, why: `create set ${name} of ${replicas}`, confirm: POOL };
}

function* resize(pool: Pool, { set, replicas }: SetPlan, dialect: Dialect): Iterable<Action> {
  if (!set) return yield createSet(pool, replicas, dialect);
  const annotations = setAnnotations(pool, set, dialect);
  const described = Object.entries(annotations).every(([key, value]) => annotation(set.object, key) === value);
  const retired = replicas === 0 && set !== pool.newest;
  if (replicas === set.replicas && (described || retired)) return;
  const body = { metadata: { annotations }, spec: { replicas } };
  const why = `size set from ${set.replicas} to ${replicas}`;
  yield { verb: 'patch', collection: 'sets', object: set.object, body, why, confirm: POOL };
}

function createMachine(pool: Pool, set: MachineSet, dialect: Dialect): Action {
  const { apiVersion, metadata, spec } = set.object;
  // The name follows from the state, so a request that is repeated while the first is still on its way is refused.
  const name = `${set.name}-${digest(metadata.resourceVersion, ...set.machines.map((machine) => machine.name).sort())}`;
  const body = {
    apiVersion,
    kind: 'Machine',
    metadata: {
      name,
      labels: { ...spec.template.metadata?.labels, ...dialect.labels(pool, set.name) },
      annotations: spec.template.metadata?.annotations,
      ownerReferences: ownedBy(set.object),
      finalizers: [dialect.finalizer],
    },
    spec: dialect.machineSpec(spec.template, name),
  };
  return { verb: 'create', collection: 'machines', body, why: `create machine ${name}`, confirm: POOL };
}

export function deleteMachine({ object }: Machine, reason: string): Action {
  return { verb: 'delete', collection: 'machines', object, why: `delete ${reason} machine`, confirm: POOL };
}

/** Sizes every set first, so that no machine is created or deleted for a size that no longer holds. */
export function* scale(pool: Pool, { dialect, parts }: Situation): Iterable<Action> {
  const plans = parts.planSets(pool, parts.deleteOrder);
  for (const plan of plans) yield* resize(pool, plan, dialect);
  if (pool.newest) {
    const revision = { [`${dialect.annotationPrefix}revision`]: String(newestRevision(pool)) };
    yield* annotate('deployments', pool.object, revision, 'record the revision');
  }
  for (const { set, remove } of plans) {
    for (const machine of remove) yield deleteMachine(machine, set === pool.newest ? 'surplus' : 'outdated');
  }
  for (const set of setsOf(pool)) {
    if (set.machines.filter(parts.countsAsReplica).length < set.replicas) yield createMachine(pool, set, dialect);
  }
}
