import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { mediaTypeOf, readBody } from '../../../../fakes/kubernetes/read-body.ts';
import { isRecord } from '../../../../fakes/kubernetes/server/json.ts';
import type { Target } from '../../../../fakes/kubernetes/target.ts';
import type { WireRequest } from '../server/wire.ts';
import { TENANCY_LABEL } from './labels.ts';

/** A change that is made to the object in a request, on its way to the server. */
export type Amendment = (object: KubeObject) => KubeObject;

export function withTenancyLabel(value: string): Amendment {
  return (object) => ({
    ...object,
    metadata: { ...object.metadata, labels: { ...object.metadata?.labels, [TENANCY_LABEL]: value } },
  });
}

export function intoNamespace(namespace: string, { group, resource }: Target): Amendment {
  const move: Amendment = (object) => ({ ...object, metadata: { ...object.metadata, namespace } });
  if (resource !== 'events') return move;
  // The server takes an Event about a Node only in `default`, unless the reference names the Event's namespace.
  const subject = group === '' ? 'involvedObject' : 'regarding';
  return (event) => ({ ...move(event), [subject]: { ...(event[subject] as object), namespace } });
}

/**
 * Returns the request with its object amended and encoded as JSON. A body that holds no object is left for the server
 * to reject. One that cannot be read throws a `Failure`, because the server might store it outside the tenancy.
 */
export function amend(request: WireRequest, amendment: Amendment): WireRequest {
  const mediaType = mediaTypeOf(request.headers['content-type']);
  const object = request.body && readBody(request.body, mediaType);
  if (!isRecord(object)) return request;
  // Server-side apply is known by its media type, which is YAML's and so covers JSON.
  const contentType = request.method === 'PATCH' ? mediaType : 'application/json';
  const body = Buffer.from(JSON.stringify(amendment(object as KubeObject)));
  return { ...request, headers: { ...request.headers, 'content-type': contentType }, body };
}
