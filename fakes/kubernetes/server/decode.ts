import type { KubeObject, ObjectMeta } from '../api.ts';
import { type Fields, isRecord } from './json.ts';
import type { Operation } from './operation.ts';
import { badRequest, invalid, invalidValue } from './status.ts';

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === 'string';
const isTextMap: Check = (value) =>
  isRecord(value) && Object.values(value).every((item) => item == null || isText(item));
const isListOf = (check: Check) => (value: unknown) => Array.isArray(value) && value.every(check);
const isTime: Check = (value) => typeof value === 'string' && !Number.isNaN(Date.parse(value));

const METADATA: [keyof ObjectMeta, Check][] = [
  ['name', isText],
  ['generateName', isText],
  ['namespace', isText],
  ['uid', isText],
  ['resourceVersion', isText],
  ['generation', Number.isInteger],
  ['creationTimestamp', isTime],
  ['deletionTimestamp', isTime],
  ['deletionGracePeriodSeconds', Number.isInteger],
  ['labels', isTextMap],
  ['annotations', isTextMap],
  ['ownerReferences', isListOf(isRecord)],
  ['finalizers', isListOf(isText)],
];

const isRecords = isListOf(isRecord);

/** Beyond metadata, types are checked only where the kubelet and scheduler depend on them. */
const FIELDS: Record<string, [section: string, field: string, Check][]> = {
  Node: [
    ['spec', 'taints', isRecords],
    ['spec', 'unschedulable', (value) => typeof value === 'boolean'],
    ['status', 'conditions', isRecords],
  ],
  Pod: [
    ['spec', 'nodeName', isText],
    ['status', 'conditions', isRecords],
  ],
};

/** Checks that a body is an object of the expected kind, meant for this URL, and gives it well-typed metadata. */
export function decode(
  { verb, type, namespace, name }: Operation,
  body: unknown,
  { apiVersion, kind, custom }: { apiVersion: string; kind: string; custom?: boolean } = type,
): KubeObject {
  const refusal = (why: string) => badRequest(`the body cannot be handled as a ${kind} of ${apiVersion}: ${why}`);
  function mistyped(path: string, value: unknown) {
    const why = `${path} has the wrong type`;
    return verb === 'patch' ? invalid({ group: '', kind: '' }, '', [invalidValue('patch', value, why)]) : refusal(why);
  }
  if (!isRecord(body)) throw refusal('it is not a JSON object');
  for (const [field, expected] of Object.entries({ apiVersion, kind })) {
    if (body[field] !== expected && (body[field] || custom)) throw refusal(`its ${field} is not "${expected}"`);
  }
  const given = body.metadata ?? {};
  if (!isRecord(given)) throw refusal('its metadata is not an object');
  const metadata: Fields & ObjectMeta = { name: '' };
  for (const [field, check] of METADATA) {
    const value = given[field];
    if (value === undefined || value === null || value === '') continue;
    if (!check(value)) throw mistyped(`metadata.${field}`, value);
    if (typeof value !== 'object' || Object.keys(value).length > 0) (metadata as Fields)[field] = value;
  }
  for (const [section, field, check] of (apiVersion === 'v1' && FIELDS[kind]) || []) {
    const value = (body[section] as Fields | undefined)?.[field];
    if (value != null && !check(value)) throw mistyped(`${section}.${field}`, value);
  }
  if (namespace && metadata.namespace && metadata.namespace !== namespace) {
    throw badRequest('the namespace of the provided object does not match the namespace sent on the request');
  }
  if (name && metadata.name !== name) {
    throw badRequest(`the name of the object (${metadata.name}) does not match the name on the URL (${name})`);
  }
  metadata.namespace = namespace;
  return { ...body, apiVersion, kind, metadata };
}
