import type { KubeObject } from '../../api.ts';
import { type Fields, isRecord, own, recordAt } from '../json.ts';

/** Prunes and defaults a custom resource by its structural schema. It does not validate. */
export function conform(object: KubeObject, schema: Fields): KubeObject {
  const { apiVersion, kind, metadata, ...content } = object;
  return { apiVersion, kind, metadata, ...conformFields(content, schema) };
}

function conformValue(value: unknown, schema: Fields): unknown {
  if (Array.isArray(value)) {
    const { items } = schema;
    return isRecord(items) ? value.map((item) => conformValue(item, items)) : value;
  }
  if (!isRecord(value)) return value;
  const { apiVersion, kind, metadata } = value;
  const fields = conformFields(value, schema);
  return schema['x-kubernetes-embedded-resource'] ? { ...fields, apiVersion, kind, metadata } : fields;
}

function conformFields(fields: Fields, schema: Fields): Fields {
  const properties = recordAt(schema, 'properties');
  const keepsUnknown = schema['x-kubernetes-preserve-unknown-fields'] || schema.additionalProperties === true;
  const entries = Object.keys({ ...fields, ...properties }).flatMap((key) => {
    const given = own(fields, key);
    const rule = own(properties, key) ?? schema.additionalProperties;
    if (!isRecord(rule)) return keepsUnknown ? [[key, given]] : [];
    const value = given === null && rule.nullable ? null : (given ?? rule.default);
    return value === undefined ? [] : [[key, conformValue(value, rule)]];
  });
  return Object.fromEntries(entries);
}
