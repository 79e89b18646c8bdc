import { remembering } from '../../remembering.ts';
import type { KubeObject } from '../api.ts';
import { type Field, messageNamed, messageOfKind, SCALARS } from '../protobuf/schema.ts';
import { isRecord } from './json.ts';

/**
 * Gives each required field that is missing its zero value, as a real server does by passing every object through Go's
 * types. Generated clients depend on it: Python's throws on a DaemonSet whose status lacks `numberReady`. The parts that
 * lack nothing are returned as they are.
 */
export function withRequiredFields(object: KubeObject, previous?: KubeObject): KubeObject {
  const message = messageOfKind(object.apiVersion, object.kind);
  return message ? (complete(message, object, previous) as KubeObject) : object;
}

/** A message has dozens of fields and an object sets few of them, so they are looked up by the object's own keys. */
const outlineOf = remembering((message) => {
  const fields = fieldsOf(message);
  const isRequired = ({ type, presence }: Field) => presence === 'required' && SCALARS.has(type);
  const isMessage = ({ type, shape }: Field) => !SCALARS.has(type) && shape !== 'map';
  return {
    required: fields.filter(isRequired),
    messages: new Map(fields.filter(isMessage).map(({ name, type }) => [name, type])),
  };
});

const fieldsOf = (message: string): Field[] =>
  [...messageNamed(message).values()].flatMap((field) => (field.shape === 'inline' ? fieldsOf(field.type) : field));

/** A part that the stored version has too is complete already. */
function complete(message: string, value: unknown, stored?: unknown): unknown {
  if (value === stored || !isRecord(value)) return value;
  const { required, messages } = outlineOf(message);
  let completed = value;
  for (const { name, type } of required)
    if (value[name] === undefined) completed = { ...completed, [name]: SCALARS.get(type) };
  for (const name in value) {
    const type = messages.get(name);
    if (type === undefined) continue;
    const wanted = completeField(type, value[name], isRecord(stored) ? stored[name] : undefined);
    if (wanted !== value[name]) completed = { ...completed, [name]: wanted };
  }
  return completed;
}

function completeField(message: string, given: unknown, stored: unknown): unknown {
  if (given === stored || !Array.isArray(given)) return complete(message, given, stored);
  const items = given.map((item) => complete(message, item));
  return items.every((item, index) => item === given[index]) ? given : items;
}
