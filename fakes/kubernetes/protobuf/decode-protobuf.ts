import type { Fields } from '../server/json.ts';
import { badRequest, Failure, unsupportedMediaType } from '../server/status.ts';
import { type Field, type Message, messageNamed, messageOfKind, SCALARS } from './schema.ts';
import { splitMessage, unpackIntegers, type WireValue } from './wire.ts';

export const PROTOBUF = 'application/vnd.kubernetes.protobuf';

const MAGIC = Buffer.from('k8s\0');

interface Envelope {
  typeMeta?: { apiVersion?: string; kind?: string };
  raw?: string;
  contentEncoding?: string;
}

/**
 * Turns a Kubernetes protobuf body into the JSON that a Go client would have sent for the same object. Throws a 400
 * `Failure` for a malformed body, and a 415 marked as unmodelled for a kind or a field that the tables lack.
 */
export function decodeProtobuf(body: Buffer): Fields {
  try {
    if (!body.subarray(0, MAGIC.length).equals(MAGIC)) throw new Error('it does not begin with "k8s\\0"');
    const envelope: Envelope = decodeFields(messageNamed('Envelope'), body.subarray(MAGIC.length), 'the envelope');
    const { apiVersion = '', kind = '' } = envelope.typeMeta ?? {};
    if (!kind) throw new Error('it names no kind');
    if (envelope.contentEncoding) throw lacking(`the encoding ${envelope.contentEncoding}`);
    const message = messageOfKind(apiVersion, kind);
    if (!message) throw lacking(`${kind} of ${apiVersion}`);
    return {
      apiVersion,
      kind,
      ...decodeFields(messageNamed(message), Buffer.from(envelope.raw ?? '', 'base64'), kind),
    };
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw badRequest(`the body is not Kubernetes protobuf: ${(error as Error).message}`);
  }
}

function lacking(what: string): Failure {
  const failure = unsupportedMediaType(
    `scalesafe cannot read ${what} in protobuf: have the client send JSON (--kube-api-content-type=application/json)`,
  );
  failure.unmodelled = `${what} in protobuf`;
  return failure;
}

/** `path` says where in the object the message lies, for errors. */
function decodeFields(message: Message, bytes: Buffer, path: string): Fields {
  const object: Fields = {};
  for (const [number, values] of splitMessage(bytes)) {
    const field = message.get(number);
    if (field) Object.assign(object, decodeField(field, values, path));
    // Go also sends the fields that were never set, so a client of another release sends unknown ones that say nothing.
    else if (!values.every(isZero)) throw lacking(`field ${number} of ${path}`);
  }
  return object;
}

const isZero = (value: WireValue) => (typeof value === 'number' ? value : value.length) === 0;

/** Returns the JSON properties that a field becomes: usually one, none if it is unset, and several if it is inline. */
function decodeField({ name, type, shape, presence }: Field, values: WireValue[], parent: string): Fields {
  const path = shape === 'inline' ? parent : `${parent}.${name}`;
  if (shape === 'map') return { [name]: Object.fromEntries(values.map((entry) => decodeEntry(type, entry, path))) };
  if (shape === 'list') {
    const unpack = (value: WireValue) =>
      type === 'int' && typeof value !== 'number' ? unpackIntegers(value) : [value];
    return { [name]: values.flatMap(unpack).map((item) => decodeValue(type, [item], path)) };
  }
  const value = decodeValue(type, values, path);
  if (shape === 'inline') return value as Fields;
  const isUnset = value === null || (presence === 'unlessZero' && value === SCALARS.get(type));
  return isUnset ? {} : { [name]: value };
}

function decodeEntry(type: string, entry: WireValue, path: string): [string, unknown] {
  const fields = splitMessage(asBytes(entry, path));
  const key = decodeValue('string', fields.get(1) ?? [], path) as string;
  return [key, decodeValue(type, fields.get(2) ?? [], `${path}.${key}`)];
}

/** When a field is sent more than once, protobuf keeps the last scalar and merges the messages. */
function decodeValue(type: string, values: WireValue[], path: string): unknown {
  const last = values.at(-1);
  if (type === 'int') return asInteger(last ?? 0, path);
  if (type === 'bool') return asInteger(last ?? 0, path) !== 0;
  if (SCALARS.has(type)) return asBytes(last ?? Buffer.alloc(0), path).toString(type === 'bytes' ? 'base64' : 'utf8');
  const fields = decodeFields(messageNamed(type), Buffer.concat(values.map((value) => asBytes(value, path))), path);
  const toJson = SINGLE_VALUES[type];
  return toJson ? toJson(fields) : fields;
}

/** The messages that JSON shows as a single value. An empty Time is Go's zero time, which JSON shows as null. */
const SINGLE_VALUES: Record<string, (fields: Fields) => unknown> = {
  Time: ({ seconds }) => (seconds === undefined ? null : `${toSecond(seconds)}Z`),
  MicroTime({ seconds, nanos = 0 }) {
    const micros = String(Math.floor(Number(nanos) / 1000)).padStart(6, '0');
    return seconds === undefined ? null : `${toSecond(seconds)}.${micros}Z`;
  },
  Quantity: ({ string = '0' }) => string,
  IntOrString: ({ type, intVal = 0, strVal = '' }) => (type ? strVal : intVal),
  FieldsV1: ({ raw }) => (raw ? JSON.parse(String(raw)) : null),
};

const toSecond = (seconds: unknown) => new Date(Number(seconds) * 1000).toISOString().slice(0, -'.000Z'.length);

function asInteger(value: WireValue, path: string): number {
  if (typeof value !== 'number') throw new Error(`${path} is not a number`);
  if (!Number.isSafeInteger(value)) throw lacking(`an integer beyond 2^53 at ${path}`);
  return value;
}

function asBytes(value: WireValue, path: string): Buffer {
  if (typeof value === 'number') throw new Error(`${path} cannot be a number`);
  return value;
}
