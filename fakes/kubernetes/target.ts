import { remembering } from '../remembering.ts';

export const VERBS = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete', 'deletecollection'] as const;
export type Verb = (typeof VERBS)[number];

/** What a request is aimed at, in the terms of Kubernetes authorization. */
export interface Target {
  verb: Verb;
  /** Empty for the core group. */
  group: string;
  version: string;
  resource: string;
  namespace?: string;
  name?: string;
  subresource?: string;
}

const NAMESPACE_SUBRESOURCES = new Set(['status', 'finalize']);

/** Returns nothing for a request that names no resource, such as discovery or a health check. */
export function parseTarget(method: string, url: Pick<URL, 'pathname' | 'searchParams'>): Target | undefined {
  const path = parsePath(url.pathname);
  if (!path) return undefined;
  const { group, version, resource, namespace, name, subresource } = path;
  const watch = path.watch || (name === undefined && isTrue(url.searchParams.get('watch')));
  const verb = verbOf(method, name !== undefined, watch);
  return verb && { verb, group, version, resource, namespace, name, subresource };
}

const parsePath = remembering((pathname) => {
  const [root, ...parts] = pathname.split('/').filter(Boolean).map(decode);
  if (root !== 'api' && root !== 'apis') return undefined;
  const group = root === 'api' ? '' : parts.shift();
  const version = parts.shift();
  const watch = parts[0] === 'watch' && parts.shift() !== undefined;
  const namespaced = parts[0] === 'namespaces' && parts[2] !== undefined && !NAMESPACE_SUBRESOURCES.has(parts[2]);
  const namespace = namespaced ? parts.splice(0, 2)[1] : undefined;
  const [resource, name, ...rest] = parts;
  if (group === undefined || version === undefined || resource === undefined) return undefined;
  return { watch, group, version, resource, namespace, name, subresource: rest.join('/') || undefined };
});

function verbOf(method: string, named: boolean, watch: boolean): Verb | undefined {
  if (method === 'GET' || method === 'HEAD') return watch ? 'watch' : named ? 'get' : 'list';
  if (method === 'DELETE') return named ? 'delete' : 'deletecollection';
  return ({ POST: 'create', PUT: 'update', PATCH: 'patch' } as const)[method];
}

/** The API server takes a query parameter as true unless it is absent, `0` or `false`. */
function isTrue(value: string | null): boolean {
  return value !== null && value !== '0' && value.toLowerCase() !== 'false';
}

function decode(segment: string): string {
  if (!segment.includes('%')) return segment;
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

export const isDelete = ({ verb }: Pick<Target, 'verb'>) => verb === 'delete' || verb === 'deletecollection';

/** It is empty for the core group. */
export const groupOf = (apiVersion: string) => apiVersion.slice(0, Math.max(0, apiVersion.lastIndexOf('/')));

/** Whether a request is for this kind of object, in any of its versions. */
export function isAimedAt({ group, resource }: Target, kind: { apiVersion: string; resource: string }): boolean {
  return resource === kind.resource && group === groupOf(kind.apiVersion);
}
