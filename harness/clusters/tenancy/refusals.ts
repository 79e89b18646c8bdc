import type { Target } from '../../../fakes/kubernetes/target.ts';
import { UNMODELLED_HEADER } from '../../../fakes/unmodelled.ts';
import type { WireReply, WireRequest } from '../server/wire.ts';

/** Word for word what the server says of an object that does not exist. */
export function notFound({ group, resource, name }: Target): WireReply {
  const message = `${group ? `${resource}.${group}` : resource} "${name}" not found`;
  return failure(404, 'NotFound', message, { name, ...(group && { group }), kind: resource });
}

export function notServed(): WireReply {
  return failure(404, 'NotFound', 'the server could not find the requested resource', {});
}

/** The controller may be right to ask, so the call is named in the result like one that a fake does not model. */
export function forbidden({ method, url }: WireRequest, namespace: string): WireReply {
  const call = `${method} ${url.pathname}`;
  const message = `scalesafe refuses ${call}: a run may change only its own Nodes and namespace ${namespace}`;
  const reply = failure(403, 'Forbidden', message, {});
  return { ...reply, headers: { ...reply.headers, [UNMODELLED_HEADER]: call } };
}

function failure(code: number, reason: string, message: string, details: object): WireReply {
  const status = { kind: 'Status', apiVersion: 'v1', metadata: {}, status: 'Failure', message, reason, details, code };
  return { status: code, headers: { 'content-type': 'application/json' }, body: Buffer.from(JSON.stringify(status)) };
}
