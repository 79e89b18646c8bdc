import { type Random, randomText, randomUuid } from '../../random.ts';
import { timestamp } from '../../time/clock.ts';
import type { KubeObject } from '../api.ts';
import { backdatedCreation } from '../created-at.ts';
import { isOmitted, share, withValue } from './json.ts';
import { find, type Operation, read, save } from './operation.ts';
import { withRequiredFields } from './required-fields.ts';
import type { ResourceType } from './resource-type.ts';
import { NAMESPACES } from './state.ts';
import { alreadyExists, Failure, forbidden } from './status.ts';
import { validate } from './validate.ts';

export function create(operation: Operation, given: KubeObject): KubeObject {
  const { state, type } = operation;
  checkNamespace(operation, given);
  const now = timestamp(state.clock.now());
  const random = operation.dryRun ? state.dryRunRandom : state.random;
  const name = given.metadata.name || generateName(operation, given.metadata.generateName, random);
  let object: KubeObject = {
    ...given,
    metadata: {
      ...given.metadata,
      name,
      uid: randomUuid(random),
      generation: type.generation ? 1 : given.metadata.generation,
      creationTimestamp: backdatedCreation(given) ?? now,
      deletionTimestamp: undefined,
      deletionGracePeriodSeconds: undefined,
    },
  };
  if (type.status) object.status = type.custom ? undefined : (type.firstStatus?.(object, now) ?? {});
  if (type === NAMESPACES) object = withValue(object, 'spec.finalizers', ['kubernetes']);
  object = normalise(type, object);
  validate(type, object);
  if (object.metadata.resourceVersion && !operation.dryRun) {
    throw new Failure(500, undefined, 'resourceVersion should not be set on objects to be created');
  }
  const existing = find({ ...operation, name });
  if (existing) throw alreadyExists(type, name, existing.metadata.deletionTimestamp !== undefined);
  return save(operation, object);
}

/** The object as it would be stored: defaulted, copied, and sharing with its previous version all that is unchanged. */
export function normalise(type: ResourceType, object: KubeObject, previous?: KubeObject): KubeObject {
  // Of a custom resource, only the metadata passes through Go's types.
  const absent = type.custom ? undefined : isOmitted;
  const copy = share(previous, { ...object, metadata: share(previous?.metadata, object.metadata, isOmitted) }, absent);
  const defaulted = type.defaults ? share(previous, type.defaults(copy), absent) : copy;
  const completed = withRequiredFields(defaulted, previous);
  return completed === defaulted ? defaulted : share(previous, completed, absent);
}

function checkNamespace(operation: Operation, { metadata }: KubeObject): void {
  const { namespace: name, type } = operation;
  if (!name) return;
  if (!read({ ...operation, type: NAMESPACES, namespace: undefined, name }).metadata.deletionTimestamp) return;
  const why = `unable to create new content in namespace ${name} because it is being terminated`;
  const message = `namespace ${name} is being terminated`;
  throw forbidden(type, metadata.name, why, [{ reason: 'NamespaceTerminating', message, field: 'metadata.namespace' }]);
}

const SUFFIX_ALPHABET = 'bcdfghjklmnpqrstvwxz2456789';
const NAMING_ATTEMPTS = 8;

function generateName(operation: Operation, prefix: string | undefined, random: Random): string {
  if (!prefix) return '';
  for (let attempt = 1; ; attempt++) {
    const name = prefix.slice(0, 58) + randomText(random, 5, SUFFIX_ALPHABET);
    if (attempt === NAMING_ATTEMPTS || !find({ ...operation, name })) return name;
  }
}
