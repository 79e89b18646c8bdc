import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { parseTarget, type Target } from '../../../../fakes/kubernetes/target.ts';
import { type Send, toApiServer, type WireReply, type WireRequest } from '../server/wire.ts';
import { type Amendment, amend, intoNamespace, withTenancyLabel } from './amend.ts';
import { backdateNodes } from './backdate-nodes.ts';
import { type Kind, pathOf } from './discovery.ts';
import { TENANCY_LABEL } from './labels.ts';
import { answerFailure, forbidden, notFound, notServed } from './refusals.ts';
import { repair } from './repair.ts';

export interface Confinement {
  namespace: string;
  /** A name that ends with this is the tenancy's, with no need to ask the server. */
  suffix: string;
  /** API groups whose cluster-wide kinds the tenancy may create, as it does Nodes. */
  ownGroups: ReadonlySet<string>;
  isNamespaced(kind: Kind): Promise<boolean | undefined>;
  /** Called before a request that may create an object, with the path that lists the tenancy's share of its kind. */
  onCreate(collection: string): void;
}

/** Controllers keep their status, locks and Node events in the system's namespaces, often with no flag to move them. */
const MOVED_RESOURCES = new Set(['configmaps', 'endpoints', 'events', 'leases']);
const SYSTEM_NAMESPACES = new Set(['default', 'kube-system']);
/**
 * Creating an object in these groups only asks a question (such as "may I?") and stores nothing, so it is let through.
 */
const REVIEW_GROUPS = new Set(['authentication.k8s.io', 'authorization.k8s.io']);

/** Narrows unconfined access to a server, until the server seems to hold one tenancy and nothing else. */
export function confine(send: Send, { namespace, suffix, ownGroups, isNamespaced, onCreate }: Confinement): Send {
  const admin = toApiServer(send);
  const selector = `${TENANCY_LABEL}=${namespace}`;

  function inNamespace(request: WireRequest, target: Target): Promise<WireReply> | WireReply {
    const asked = target.namespace;
    // A real server answers 404 when a namespaced object is addressed without a namespace. Adding ours would make the
    // request succeed.
    if (asked === undefined && target.verb !== 'watch' && target.verb !== 'list') return notServed();
    const moved = SYSTEM_NAMESPACES.has(asked ?? '') && MOVED_RESOURCES.has(target.resource);
    if (asked !== undefined && asked !== namespace && !moved) {
      if (!isRead(request)) return forbidden(request, namespace);
      return send(retargeted(request, { ...target, namespace: `${namespace}-void` }));
    }
    if (mayCreate(request, target)) onCreate(pathOf({ ...target, namespace, name: undefined }));
    const inside = retargeted(request, { ...target, namespace });
    return send(moved ? amended(inside, intoNamespace(namespace, target)) : inside);
  }

  function onNamespaces(request: WireRequest, target: Target): Promise<WireReply> | WireReply {
    if (!isRead(request)) return forbidden(request, namespace);
    if (target.name === undefined) return send(selecting(request, selector));
    return target.name === namespace || SYSTEM_NAMESPACES.has(target.name) ? send(request) : notFound(target);
  }

  async function clusterWide(request: WireRequest, target: Target): Promise<WireReply> {
    const ownable = ownGroups.has(target.group) || (target.group === '' && target.resource === 'nodes');
    if (!ownable && !isRead(request)) return forbidden(request, namespace);
    if (target.name === undefined && target.verb !== 'create') return send(selecting(request, selector));
    if (target.verb !== 'create' && !(await isOwn(request, target))) return notFound(target);
    if (isRead(request) || target.verb === 'delete') return send(request);
    if (mayCreate(request, target)) {
      onCreate(`${pathOf({ ...target, name: undefined })}?labelSelector=${encodeURIComponent(selector)}`);
    }
    const whole = target.subresource === undefined || target.subresource === 'status';
    const reply = await send(whole ? amended(request, withTenancyLabel(namespace)) : request);
    return whole ? repair(send, namespace, target, request, reply) : reply;
  }

  async function isOwn(request: WireRequest, target: Target): Promise<boolean> {
    if (target.name?.endsWith(suffix)) return true;
    const { status, body } = await admin.call({ method: 'GET', path: pathOf({ ...target, subresource: undefined }) });
    if (status === 404) return isApply(request);
    return (body as Partial<KubeObject>).metadata?.labels?.[TENANCY_LABEL] === namespace;
  }

  const route: Send = async (original) => {
    const request = preferringJson(original);
    // The server decodes an escaped slash or percent sign before it routes, so it would see another target than we do.
    if (/%2f|%25/i.test(request.url.pathname)) return notServed();
    const target = parseTarget(request.method, request.url);
    if (target === undefined) return isRead(request) ? send(request) : forbidden(request, namespace);
    if (REVIEW_GROUPS.has(target.group)) return send(request);
    if (target.group === 'apiextensions.k8s.io') return isRead(request) ? send(request) : forbidden(request, namespace);
    const namespaced = await isNamespaced(target);
    if (namespaced) return inNamespace(request, target);
    if (namespaced === undefined || target.namespace !== undefined) return notServed();
    if (target.group === '' && target.resource === 'namespaces') return onNamespaces(request, target);
    const reply = await clusterWide(request, target);
    return target.group === '' && target.resource === 'nodes' ? backdateNodes(reply) : reply;
  };

  return (request) => route(request).catch(answerFailure);
}

const isRead = ({ method }: WireRequest) => method === 'GET' || method === 'HEAD';
const isApply = ({ method, headers }: WireRequest) =>
  method === 'PATCH' && (headers['content-type'] ?? '').startsWith('application/apply-patch');
const holdsObject = (request: WireRequest) => request.method === 'POST' || request.method === 'PUT' || isApply(request);
const mayCreate = (request: WireRequest, target: Target) => holdsObject(request) && target.subresource === undefined;

function amended(request: WireRequest, amendment: Amendment): WireRequest {
  return holdsObject(request) ? amend(request, amendment) : request;
}

function retargeted(request: WireRequest, target: Target): WireRequest {
  const url = new URL(request.url);
  url.pathname = pathOf(target.verb === 'watch' ? { ...target, name: undefined } : target);
  if (target.verb === 'watch') {
    // The old form, /watch/pods/name, says in its path what is otherwise said in the query.
    url.searchParams.set('watch', 'true');
    if (target.name !== undefined) url.searchParams.set('fieldSelector', `metadata.name=${target.name}`);
  }
  return { ...request, url };
}

function selecting(request: WireRequest, selector: string): WireRequest {
  const url = new URL(request.url);
  url.searchParams.set('labelSelector', [url.searchParams.get('labelSelector'), selector].filter(Boolean).join(','));
  return { ...request, url };
}

/**
 * Asks for JSON in place of protobuf, keeping parameters such as `as=PartialObjectMetadata`. A client that accepts only
 * protobuf still gets it.
 */
function preferringJson(request: WireRequest): WireRequest {
  const { accept = '' } = request.headers;
  if (!/application\/json|\*\/\*/.test(accept)) return request;
  const preferred = accept.replace(/application\/(vnd\.kubernetes\.protobuf|cbor(-seq)?)/g, 'application/json');
  return { ...request, headers: { ...request.headers, accept: preferred } };
}
