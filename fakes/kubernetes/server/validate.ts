import type { KubeObject, ObjectMeta } from '../api.ts';
import { textAt } from './json.ts';
import { isLabelValue, isQualifiedName, isSubdomain } from './names.ts';
import type { ResourceType } from './resource-type.ts';
import { type Cause, forbiddenValue, invalid, invalidValue, requiredValue } from './status.ts';

/** Throws 422 with every fault of the metadata, and those that the kind's own rules find. */
export function validate(type: ResourceType, object: KubeObject, previous?: KubeObject): void {
  const { metadata } = object;
  const causes = [
    ...(previous ? changeFaults(metadata, previous.metadata) : nameFaults(type, metadata.name)),
    ...(metadata === previous?.metadata ? [] : [...keyFaults(metadata), ...ownerFaults(metadata)]),
    ...(type.validate?.(object, previous) ?? []),
  ];
  if (causes.length > 0) throw invalid(type, metadata.name, causes);
}

function* nameFaults({ isName = isSubdomain }: ResourceType, name: string): Generator<Cause> {
  if (name === '') yield requiredValue('metadata.name');
  else if (!isName(name)) yield invalidValue('metadata.name', name, 'must be a lowercase RFC 1123 name');
}

function* keyFaults({ labels = {}, annotations = {}, finalizers = [] }: ObjectMeta): Generator<Cause> {
  const why = 'must be a name of at most 63 characters, with an optional DNS subdomain prefix and "/"';
  for (const [key, value] of Object.entries(labels)) {
    if (!isQualifiedName(key)) yield invalidValue('metadata.labels', key, why);
    if (!isLabelValue(value ?? '')) {
      yield invalidValue(
        'metadata.labels',
        value,
        'must be at most 63 letters or digits, with "-", "_" or "." between',
      );
    }
  }
  for (const key in annotations) {
    if (!isQualifiedName(key.toLowerCase())) yield invalidValue('metadata.annotations', key, why);
  }
  for (const name of finalizers) if (!isQualifiedName(name)) yield invalidValue('metadata.finalizers', name, why);
}

function* ownerFaults({ ownerReferences = [] }: ObjectMeta): Generator<Cause> {
  for (const owner of ownerReferences) {
    for (const field of ['apiVersion', 'kind', 'name', 'uid']) {
      if (!textAt(owner, field)) yield invalidValue(`metadata.ownerReferences.${field}`, '', 'must not be empty');
    }
  }
  const controllers = ownerReferences.filter((owner) => owner.controller).map((owner) => owner.name);
  if (controllers.length > 1) {
    yield invalidValue('metadata.ownerReferences', controllers, 'Only one reference can have Controller set to true');
  }
}

function* changeFaults(metadata: ObjectMeta, previous: ObjectMeta): Generator<Cause> {
  for (const field of ['uid', 'deletionTimestamp', 'deletionGracePeriodSeconds'] as const) {
    if (metadata[field] !== previous[field])
      yield invalidValue(`metadata.${field}`, metadata[field], 'field is immutable');
  }
  const added = metadata.finalizers?.filter((name) => !previous.finalizers?.includes(name)) ?? [];
  if (previous.deletionTimestamp && added.length > 0) {
    const why = `no new finalizers can be added if the object is being deleted, found new finalizers ${added}`;
    yield forbiddenValue('metadata.finalizers', why);
  }
}
