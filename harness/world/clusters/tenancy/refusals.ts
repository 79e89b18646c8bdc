import * as status from '../../../../fakes/kubernetes/server/status.ts';
import type { Target } from '../../../../fakes/kubernetes/target.ts';
import type { WireReply, WireRequest } from '../server/wire.ts';

/** Word for word what the server says of an object that does not exist. */
export const notFound = (target: Target): WireReply => onWire(status.notFound(target, `${target.name}`));

export const notServed = (): WireReply => onWire(status.noSuchPath());

/** The controller may be right to ask, so the call is named in the result like one that a fake does not model. */
export function forbidden({ method, url }: WireRequest, namespace: string): WireReply {
  const call = `${method} ${url.pathname}`;
  const message = `scalesafe refuses ${call}: a run may change only its own Nodes and namespace ${namespace}`;
  return onWire(Object.assign(new status.Failure(403, 'Forbidden', message, {}), { unmodelled: call }));
}

/** Turns a thrown `Failure`, such as that for an unreadable body, into its reply. Any other error is thrown on. */
export function answerFailure(error: unknown): WireReply {
  if (error instanceof status.Failure) return onWire(error);
  throw error;
}

function onWire(failure: status.Failure): WireReply {
  return { status: failure.status, headers: failure.headers, body: Buffer.from(JSON.stringify(failure.body)) };
}
