import type { Environment, HttpRequest } from '../environment.ts';

type Fetch = Environment['fetch'];

/** Wraps a controller's transport. Defects that lie in how a request is sent are the same in both roles. */
export type Interceptor = (fetch: Fetch) => Fetch;

export function intercepted(environment: Environment, interceptor?: Interceptor): Environment {
  return interceptor ? { ...environment, fetch: interceptor(environment.fetch) } : environment;
}

const isEviction = ({ method, url }: HttpRequest) => method === 'POST' && url.endsWith('/eviction');

/** No disruption budget refuses a plain delete. */
export const deleteWhenRefused: Interceptor = (fetch) => async (request) => {
  const response = await fetch(request);
  if (!isEviction(request) || response.status !== 429) return response;
  return fetch({ method: 'DELETE', url: request.url.replace(/\/eviction$/, ''), headers: request.headers });
};

export const evictWithShortGrace: Interceptor = (fetch) => async (request) => {
  if (!isEviction(request)) return fetch(request);
  const eviction = { ...JSON.parse(`${request.body}`), deleteOptions: { gracePeriodSeconds: 5 } };
  return fetch({ ...request, body: JSON.stringify(eviction) });
};

export const noPodsOnError: Interceptor = (fetch) => async (request) => {
  const response = await fetch(request);
  const { pathname, searchParams } = new URL(request.url);
  if (response.ok || pathname !== '/api/v1/pods' || searchParams.has('watch')) return response;
  return Response.json({ items: [], metadata: { resourceVersion: '1' } });
};
