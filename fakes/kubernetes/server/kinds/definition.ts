import type { KubeObject } from '../../api.ts';
import { isRecord, listAt, recordAt, textAt, valueAt } from '../json.ts';
import { apiVersionOf, type ResourceType } from '../resource-type.ts';
import { type Cause, invalidValue, requiredValue } from '../status.ts';
import { conform } from './schema.ts';

export const definitionRules: Partial<ResourceType> = {
  namespaced: false,
  shortNames: ['crd', 'crds'],
  categories: ['api-extensions'],
  status: true,
  generation: true,
  needsVersion: true,
  returnsDeleted: true,
  defaults(definition) {
    const kind = textAt(definition, 'spec.names.kind');
    const names = { singular: kind.toLowerCase(), listKind: `${kind}List`, ...recordAt(definition, 'spec.names') };
    const spec = { conversion: { strategy: 'None' }, ...recordAt(definition, 'spec'), names };
    return { ...definition, spec, status: { ...recordAt(definition, 'status'), acceptedNames: names } };
  },
  firstStatus: (definition, lastTransitionTime) => ({
    conditions: [
      { type: 'NamesAccepted', reason: 'NoConflicts', message: 'no conflicts found' },
      { type: 'Established', reason: 'InitialNamesAccepted', message: 'the initial names have been accepted' },
    ].map((condition) => ({ ...condition, status: 'True', lastTransitionTime })),
    storedVersions: versionsWith(definition, 'storage').map((version) => textAt(version, 'name')),
  }),
  validate(definition, previous) {
    const required = ['spec.group', 'spec.names.plural', 'spec.names.kind', 'spec.scope'];
    const causes: Cause[] = required.filter((field) => !textAt(definition, field)).map(requiredValue);
    const { name } = definition.metadata;
    const [group, scope] = [textAt(definition, 'spec.group'), textAt(definition, 'spec.scope')];
    if (name !== `${textAt(definition, 'spec.names.plural')}.${group}`) {
      causes.push(invalidValue('metadata.name', name, 'must be spec.names.plural+"."+spec.group'));
    }
    if (!group.includes('.'))
      causes.push(invalidValue('spec.group', group, 'should be a domain with at least one dot'));
    if (previous && scope !== textAt(previous, 'spec.scope')) {
      causes.push(invalidValue('spec.scope', scope, 'field is immutable'));
    }
    const stored = versionsWith(definition, 'storage').map((version) => textAt(version, 'name'));
    if (stored.length !== 1) {
      causes.push(invalidValue('spec.versions', stored, 'must have exactly one version marked as storage version'));
    }
    for (const [index, version] of listAt(definition, 'spec.versions').entries()) {
      const missing = ['name', 'schema.openAPIV3Schema'].filter((field) => !valueAt(version, field));
      causes.push(...missing.map((field) => requiredValue(`spec.versions[${index}].${field}`)));
    }
    return causes;
  },
};

const versionsWith = (definition: KubeObject, flag: 'served' | 'storage') =>
  listAt(definition, 'spec.versions').filter((version) => valueAt(version, flag) === true);

/** The types that a CustomResourceDefinition adds: one for each served version. */
export function typesDefinedBy(definition: KubeObject): ResourceType[] {
  const group = textAt(definition, 'spec.group');
  const names = recordAt(definition, 'spec.names');
  const texts = (field: string) => listAt(names, field).filter((name) => typeof name === 'string');
  return versionsWith(definition, 'served').map((served) => ({
    group,
    version: textAt(served, 'name'),
    apiVersion: apiVersionOf(group, textAt(served, 'name')),
    resource: textAt(names, 'plural'),
    kind: textAt(names, 'kind'),
    singular: textAt(names, 'singular'),
    listKind: textAt(names, 'listKind'),
    shortNames: texts('shortNames'),
    categories: texts('categories'),
    namespaced: textAt(definition, 'spec.scope') === 'Namespaced',
    custom: true,
    defaults: (object) => conform(object, recordAt(served, 'schema.openAPIV3Schema')),
    generation: true,
    needsVersion: true,
    status: isRecord(valueAt(served, 'subresources.status')),
    ...scaleRules(valueAt(served, 'subresources.scale')),
    fields: Object.fromEntries(listAt(served, 'selectableFields').map((field) => [pathAt(field, 'jsonPath'), ''])),
  }));
}

/** These JSON paths are dotted names after a leading dot. */
const pathAt = (root: unknown, field: string) => textAt(root, field).slice(1);

function scaleRules(subresource: unknown): Pick<ResourceType, 'scale' | 'validate'> {
  if (!isRecord(subresource)) return {};
  const scale = {
    spec: pathAt(subresource, 'specReplicasPath'),
    status: pathAt(subresource, 'statusReplicasPath'),
    selector: pathAt(subresource, 'labelSelectorPath'),
  };
  const validate = (object: KubeObject) =>
    [scale.spec, scale.status].flatMap((path) => {
      const replicas = valueAt(object, path) ?? 0;
      const isCount = typeof replicas === 'number' && Number.isInteger(replicas) && replicas >= 0;
      return isCount ? [] : [invalidValue(`.${path}`, replicas, 'should be a non-negative integer')];
    });
  return { scale, validate };
}
