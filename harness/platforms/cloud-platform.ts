import { getResponse, type RequestHandler } from 'msw';
import type { z } from 'zod';
import type { Cloud, Instance } from '../../fakes/cloud/cloud.ts';
import type { NodeIdentity } from '../../fakes/cloud/run-hosts.ts';
import type { Random } from '../../fakes/random.ts';
import type { Clock } from '../../fakes/time/clock.ts';
import { UNMODELLED_HEADER } from '../../fakes/unmodelled.ts';
import type { Feature } from '../contract/features.ts';
import type { Call, Naming } from '../gateway/call.ts';
import { startCloudFleet } from './cloud-fleet.ts';
import type { Platform } from './platform.ts';

/** A cloud with an API of its own, whose pools an autoscaler resizes. */
export interface CloudPlatform {
  name: string;
  features: readonly Feature[];
  options?: z.ZodObject;
  /** Called once for each run, with that run's own cloud. */
  serve(context: { cloud: Cloud; clock: Clock; random: Random; options: Readonly<Record<string, unknown>> }): CloudApi;
}

export interface CloudApi {
  handlers: RequestHandler[];
  name(call: Call): Naming;
  identify(instance: Instance): NodeIdentity;
  /** The environment variables by which a controller finds the API. */
  variables(url: string): Record<string, string>;
  secrets?: readonly string[];
  /** The API's own way of failing with this HTTP status. */
  refuse(status: number, call: Call): Response;
  page?(size: number): () => void;
}

export function fromCloud({ name, features, options, serve }: CloudPlatform): Platform {
  return {
    name,
    roles: ['autoscaler'],
    options,
    features: () => features,
    async start(world) {
      const { clock, random, report } = world;
      const { cloud, populate, operations } = startCloudFleet(world, {
        identify: (instance) => api.identify(instance),
      });

      cloud.subscribe((change) => {
        if (change.type === 'group') {
          const { desired, min, max, protectNew } = change.group;
          report.pool(change.group.name, { desired, min, max, protected: protectNew });
        } else if (change.type === 'gone') report.machine(change.instance.name, undefined);
        else if (change.type === 'instance') {
          const { group: pool, state } = change.instance;
          const phase = state === 'pending' ? 'Pending' : 'Running';
          report.machine(change.instance.name, {
            pool,
            phase,
            deleting: state === 'terminating',
            protected: change.instance.protected,
          });
        }
      });

      const api: CloudApi = serve({ cloud, clock, random, options: world.options });
      return {
        ...operations,
        api: { ...api, fetch: (request) => answer(api, request) },
        async build(pool) {
          const { min, max, desired } = pool;
          cloud.addGroup(pool.name, { min, max, desired, protectNew: pool.protected ?? false });
          populate(pool);
        },
        scale: async (pool, change) => cloud.update(pool, change),
      };
    },
  };
}

async function answer(api: CloudApi, request: Request): Promise<Response> {
  const response = await getResponse(api.handlers, request);
  if (response) return response;
  const { method, headers } = request;
  const url = new URL(request.url);
  const refusal = api.refuse(404, { method, url, headers, body: '' });
  refusal.headers.set(UNMODELLED_HEADER, `${method} ${url.pathname}`);
  return refusal;
}
