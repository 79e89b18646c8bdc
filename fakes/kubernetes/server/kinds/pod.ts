import type { KubeObject } from '../../api.ts';
import { type Fields, isEqual, isRecord, listAt, numberAt, recordAt, textAt, withValue } from '../json.ts';
import type { ResourceType } from '../resource-type.ts';
import { type Cause, forbiddenValue, invalidValue, requiredValue } from '../status.ts';

const DEFAULTS = {
  restartPolicy: 'Always',
  terminationGracePeriodSeconds: 30,
  dnsPolicy: 'ClusterFirst',
  schedulerName: 'default-scheduler',
};

export const podRules: Partial<ResourceType> = {
  shortNames: ['po'],
  categories: ['all'],
  status: true,
  actions: ['binding', 'eviction'],
  generation: true,
  returnsDeleted: true,
  fields: {
    'spec.nodeName': '',
    'spec.restartPolicy': '',
    'spec.schedulerName': '',
    'spec.serviceAccountName': '',
    'spec.hostNetwork': 'false',
    'status.phase': '',
    'status.podIP': '',
    'status.nominatedNodeName': '',
  },
  firstStatus: () => ({ phase: 'Pending' }),
  defaults: (pod) => ({ ...pod, spec: { ...DEFAULTS, ...recordAt(pod, 'spec') } }),
  validate: (pod, previous) =>
    pod.spec === previous?.spec ? [] : [...containerFaults(pod), ...changeFaults(pod, previous)],
};

function containerFaults(pod: KubeObject): Cause[] {
  const containers = listAt(pod, 'spec.containers');
  if (containers.length === 0) return [requiredValue('spec.containers')];
  return containers.flatMap((container, index) =>
    ['name', 'image']
      .filter((field) => !textAt(container, field))
      .map((field) => requiredValue(`spec.containers[${index}].${field}`)),
  );
}

function changeFaults(pod: KubeObject, previous: KubeObject | undefined): Cause[] {
  if (!previous) return [];
  if (listAt(pod, 'spec.containers').length !== listAt(previous, 'spec.containers').length) {
    return [forbiddenValue('spec.containers', 'pod updates may not add or remove containers')];
  }
  const deadline = 'spec.activeDeadlineSeconds';
  if ((numberAt(pod, deadline) ?? Infinity) > (numberAt(previous, deadline) ?? Infinity)) {
    return [invalidValue(deadline, numberAt(pod, deadline) ?? null, 'must be less than or equal to previous value')];
  }
  if (isEqual(fixedPart(pod), fixedPart(previous))) return [];
  return [forbiddenValue('spec', `pod updates may not change fields other than image, ${MUTABLE.join(', ')}`)];
}

const MUTABLE = ['activeDeadlineSeconds', 'tolerations', 'schedulingGates'];

function fixedPart(pod: KubeObject): Fields {
  const without = (value: unknown, keys: string[]) =>
    Object.fromEntries(Object.entries(isRecord(value) ? value : {}).filter(([key]) => !keys.includes(key)));
  const imageless = (field: string) => listAt(pod, `spec.${field}`).map((container) => without(container, ['image']));
  return {
    ...without(pod.spec, MUTABLE),
    containers: imageless('containers'),
    initContainers: imageless('initContainers'),
  };
}

export const isFinished = (pod: KubeObject) => ['Succeeded', 'Failed'].includes(textAt(pod, 'status.phase'));

/** The grace period of a delete, in seconds. It is zero for an unbound or finished pod, which has nothing to stop. */
export function gracePeriodOf(pod: KubeObject, requested: number | undefined): number {
  if (!textAt(pod, 'spec.nodeName') || isFinished(pod)) return 0;
  return requested ?? numberAt(pod, 'spec.terminationGracePeriodSeconds') ?? 0;
}

export const conditionOf = (object: KubeObject, type: string) =>
  listAt(object, 'status.conditions').find((condition) => textAt(condition, 'type') === type);

export function withCondition(object: KubeObject, condition: Fields & { type: string }, now: string): KubeObject {
  const conditions = listAt(object, 'status.conditions');
  const old = conditionOf(object, condition.type);
  const since = isRecord(old) && old.status === condition.status ? old.lastTransitionTime : now;
  const next = { ...condition, lastTransitionTime: since };
  const updated = old ? conditions.with(conditions.indexOf(old), next) : [...conditions, next];
  return withValue(object, 'status.conditions', updated);
}
