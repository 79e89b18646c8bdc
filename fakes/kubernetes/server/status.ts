import { UNMODELLED_HEADER } from '../../unmodelled.ts';
import type { ApiReply } from '../api.ts';

/** Enough of a resource type to name it in an error. */
interface Named {
  group: string;
  resource: string;
}

export interface Cause {
  reason?: string;
  message: string;
  field?: string;
}

interface Details {
  name?: string;
  group?: string;
  kind?: string;
  uid?: string;
  causes?: Cause[];
  retryAfterSeconds?: number;
}

const STATUS = { kind: 'Status', apiVersion: 'v1', metadata: {} };

/** A refusal, thrown from anywhere in the server and sent as a `Status`. Not an `Error`: a 404 needs no stack trace. */
export class Failure implements ApiReply {
  readonly status: number;
  readonly body: { message: string; details?: Details; [field: string]: unknown };
  /** Names the call, when a real server would have served it. */
  unmodelled?: string;

  constructor(code: number, reason: string | undefined, message: string, details?: Details) {
    this.status = code;
    this.body = { ...STATUS, status: 'Failure', message, ...(reason && { reason }), ...(details && { details }), code };
  }

  get headers(): Record<string, string> {
    const retryAfter = this.body.details?.retryAfterSeconds;
    return {
      'content-type': 'application/json',
      ...(retryAfter && { 'retry-after': String(retryAfter) }),
      ...(this.unmodelled && { [UNMODELLED_HEADER]: this.unmodelled.replace(/[^ -~]/g, '?') }),
    };
  }
}

export const success = (fields: { code: number } | { details: Details }) => ({
  ...STATUS,
  status: 'Success',
  ...fields,
});

export const qualified = (name: string, group: string) => (group ? `${name}.${group}` : name);

export const about = ({ group, resource }: Named, name: string) => ({ name, ...(group && { group }), kind: resource });

const subject = (type: Named, name: string) => `${qualified(type.resource, type.group)} "${name}"`;

export const badRequest = (message: string) => new Failure(400, 'BadRequest', message);

export const forbidden = (type: Named, name: string, why: string, causes?: Cause[]) =>
  new Failure(403, 'Forbidden', `${subject(type, name)} is forbidden: ${why}`, {
    ...about(type, name),
    ...(causes && { causes }),
  });

export const notFound = (type: Named, name: string) =>
  new Failure(404, 'NotFound', `${subject(type, name)} not found`, about(type, name));

export const noSuchPath = () => new Failure(404, 'NotFound', 'the server could not find the requested resource', {});

export const methodNotAllowed = () =>
  new Failure(405, 'MethodNotAllowed', 'the server does not allow this method on the requested resource', {});

export function alreadyExists(type: Named, name: string, deleting: boolean) {
  const message = `${deleting ? 'object is being deleted: ' : ''}${subject(type, name)} already exists`;
  return new Failure(409, 'AlreadyExists', message, about(type, name));
}

export const conflict = (type: Named, name: string, why: string) =>
  new Failure(409, 'Conflict', `Operation cannot be fulfilled on ${subject(type, name)}: ${why}`, about(type, name));

export const notAcceptable = (message: string) => new Failure(406, 'NotAcceptable', message);

export const expired = (message: string) => new Failure(410, 'Expired', message);

export const unsupportedMediaType = (message: string) => new Failure(415, 'UnsupportedMediaType', message);

export function invalid({ group, kind }: { group: string; kind: string }, name: string, causes: Cause[]) {
  const text = causes.map(({ field, message }) => `${field}: ${message}`).join(', ');
  const message = `${qualified(kind, group)} "${name}" is invalid: ${causes.length > 1 ? `[${text}]` : text}`;
  return new Failure(422, 'Invalid', message, {
    ...(name && { name }),
    ...(group && { group }),
    ...(kind && { kind }),
    causes,
  });
}

export const invalidValue = (field: string, value: unknown, why: string): Cause => ({
  reason: 'FieldValueInvalid',
  message: `Invalid value: ${JSON.stringify(value)}: ${why}`,
  field,
});

export const unsupportedValue = (field: string, value: unknown, supported: Iterable<string>): Cause => ({
  reason: 'FieldValueNotSupported',
  message: `Unsupported value: ${JSON.stringify(value)}: supported values: ${[...supported].join(', ')}`,
  field,
});

export const requiredValue = (field: string): Cause => ({
  reason: 'FieldValueRequired',
  message: 'Required value',
  field,
});

export const forbiddenValue = (field: string, why: string): Cause => ({
  reason: 'FieldValueForbidden',
  message: `Forbidden: ${why}`,
  field,
});

export function unmodelled(call: string, failure: Failure): Failure {
  failure.unmodelled = call;
  failure.body.message += ` (the embedded cluster does not model ${call}; use --cluster local)`;
  return failure;
}
