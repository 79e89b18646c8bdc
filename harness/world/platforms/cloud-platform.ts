import { z } from 'zod';
import type { CloudControls } from '../../../fakes/cloud/cloud.ts';
import { getResponse } from '../../../fakes/msw/index.ts';
import { UNMODELLED_HEADER } from '../../../fakes/unmodelled.ts';
import type { RequestName } from '../../model/request-names.ts';
import type { Naming } from '../gateway/call.ts';
import { CLOUD_REQUESTS, type CloudApi, type CloudNaming, type CloudPlatform, type OptionValues } from './cloud-api.ts';
import { startCloudFleet } from './cloud-fleet.ts';
import type { Platform } from './platform.ts';

/** Makes a platform of a cloud's API: starts the cloud behind it, and reports its groups and instances to the journal. */
export function fromCloud<Options extends OptionValues>(definition: CloudPlatform<Options>): Platform {
  const { name, features, options: defaults } = definition;
  return {
    name,
    roles: ['autoscaler'],
    options: defaults && schemaOf(defaults),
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

      const options = { ...defaults, ...world.options } as Options;
      const api: CloudApi = definition.serve({ cloud, clock, random, options });
      return {
        ...operations,
        api: {
          ...api,
          name: (call) => inFleetTerms(api.name(call), cloud),
          fetch: (request) => answer(api, request),
        },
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

function schemaOf(defaults: OptionValues): z.ZodObject {
  const like = (value: unknown) =>
    typeof value === 'string' ? z.string() : typeof value === 'number' ? z.number() : z.boolean();
  return z
    .strictObject(Object.fromEntries(Object.entries(defaults).map(([key, value]) => [key, like(value)])))
    .partial();
}

export function inFleetTerms({ names, group, instance: id, summary }: CloudNaming, cloud: CloudControls): Naming {
  const instance = id === undefined ? undefined : cloud.instance(id);
  const all = new Set<RequestName>([...names, ...names.flatMap((name) => CLOUD_REQUESTS[name])]);
  const kind = all.has('write') ? 'write' : 'read';
  return {
    names: [...[...all].filter((name) => name !== 'read' && name !== 'write'), kind],
    pool: cloud.group(group ?? instance?.group ?? '')?.name,
    machine: instance?.name,
    summary,
  };
}

export async function answer(api: CloudApi, request: Request): Promise<Response> {
  const response = await getResponse(api.handlers, request);
  if (response) return response;
  const { method, headers } = request;
  const url = new URL(request.url);
  const refusal = api.refuse(404, { method, url, headers, body: '' });
  refusal.headers.set(UNMODELLED_HEADER, `${method} ${url.pathname}`);
  return refusal;
}
