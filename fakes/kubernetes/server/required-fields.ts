import type { KubeObject } from '../api.ts';
import { type Field, messageNamed, messageOfKind, SCALARS } from '../protobuf/schema.ts';
import { isRecord } from './json.ts';

/**
 * Gives each required field that is missing its zero value, as a real server does by passing every object through Go's
 * types. Generated clients depend on it: Python's throws on a DaemonSet whose status lacks `numberReady`. The parts that
 * lack nothing are returned as they are.
 */
export function withRequiredFields(object: KubeObject): KubeObject {
  const message = messageOfKind(object.apiVersion, object.kind);
  return message ? (complete(message, object) as KubeObject) : object;
}

function complete(message: string, value: unknown): unknown {
  if (!isRecord(value)) return value;
  let completed = value;
  for (const field of messageNamed(message).values()) {
    if (field.shape === 'inline') {
      completed = complete(field.type, completed) as typeof value;
      continue;
    }
    const given = value[field.name];
    const wanted = completeField(field, given);
    if (wanted !== given) completed = { ...completed, [field.name]: wanted };
  }
  return completed;
}

function completeField({ type, shape, presence }: Field, given: unknown): unknown {
  if (given === undefined) return presence === 'required' ? SCALARS.get(type) : undefined;
  if (SCALARS.has(type) || shape === 'map') return given;
  if (!Array.isArray(given)) return complete(type, given);
  const items = given.map((item) => complete(type, item));
  return items.every((item, index) => item === given[index]) ? given : items;
}
