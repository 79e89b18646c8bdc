import { type Answer, asFetch } from '../buffered.ts';
import type { Random } from '../random.ts';
import type { Clock } from '../time/clock.ts';
import type { ApiServer } from './api.ts';
import { serveCall } from './server/serve-call.ts';
import { serveHttp } from './server/serve-http.ts';
import { createState, type Limits } from './server/state.ts';

interface KubernetesOptions {
  clock: Clock;
  random: Random;
  limits?: Partial<Limits>;
}

/** An API server in memory, with no controllers behind it. `apiHandlers` offers it to msw. */
export function createKubernetes({ clock, random, limits }: KubernetesOptions): Required<ApiServer> {
  const state = createState(clock, random, limits);
  const answer: Answer = async (request, client) => serveHttp(state, request, client);
  return { call: async (call) => serveCall(state, call), fetch: asFetch(answer), answer };
}
