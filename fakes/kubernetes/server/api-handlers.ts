import { type HttpHandler, http } from '../../msw/index.ts';
import type { ApiServer } from '../api.ts';

const API_PATHS = /^https?:\/\/[^/]+\/(apis?|openapi|version|healthz|livez|readyz)(\/|$)/;

/** Offers an API server to msw, on any origin. It stands apart so that only those who want msw load it. */
export function apiHandlers(server: ApiServer): HttpHandler[] {
  return [http.all(API_PATHS, ({ request }) => server.fetch(request))];
}
