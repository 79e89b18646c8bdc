import * as status from '../../../../fakes/kubernetes/server/status.ts';
import type { Target } from '../../../../fakes/kubernetes/target.ts';
import { UNMODELLED_HEADER } from '../../../../fakes/unmodelled.ts';
import type { WireReply, WireRequest } from '../server/wire.ts';

/** Word for word what the server says of an object that does not exist. */
export const notFound = (target: Target): WireReply => onWire(status.notFound(target, `${target.name}`));

export const notServed = (): WireReply => onWire(status.noSuchPath());

/** The controller may be right to ask, so the call is named in the result like one that a fake does not model. */
export function forbidden({ method, url }: WireRequest, namespace: string): WireReply {
  const call = `${method} ${url.pathname}`;
  const message = `scalesafe refuses ${call}: a run may change only its own Nodes and namespace ${namespace}`;
  const reply = onWire(new status.Failure(403, 'Forbidden', message, {}));
  return { ...reply, headers: { ...reply.headers, [UNMODELLED_HEADER]: call } };
}

function onWire({ status: code, body }: status.Failure): WireReply {
  return { status: code, headers: { 'content-type': 'application/json' }, body: Buffer.from(JSON.stringify(body)) };
}
