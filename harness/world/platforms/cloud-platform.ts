import { z } from 'zod';
import { bytesOf, type ReadRequest } from '../../../fakes/buffered.ts';
import type { CloudControls } from '../../../fakes/cloud/cloud.ts';
import { UNMODELLED_HEADER } from '../../../fakes/unmodelled.ts';
import { PRESERVATION_EVENTS, SET_EVENTS, SET_REQUESTS } from '../../model/absences.ts';
import type { RequestName } from '../../model/request-names.ts';
import type { Call, Naming } from '../gateway/call.ts';
import { BUILT_IN_REQUESTS, type BuiltInApi, type BuiltInCloud, type BuiltInNaming } from './built-in-cloud.ts';
import type { OptionValues } from './cloud-api.ts';
import { startCloudFleet } from './cloud-fleet.ts';
import { reportCloud } from './cloud-report.ts';
import { firstReply } from './first-reply.ts';
import { templateOf } from './group-outline.ts';
import { laggingReads } from './lagging-reads.ts';
import type { Platform } from './platform.ts';

/** Makes a platform of a cloud's API: starts the cloud behind it, and reports its groups and instances to the journal. */
export function fromCloud<Options extends OptionValues>(definition: BuiltInCloud<Options>): Platform {
  const { name, features, options: defaults } = definition;
  const labelOnly = features.includes('single-servers');
  return {
    name,
    roles: ['autoscaler'],
    options: defaults && schemaOf(defaults),
    // An interruption is the cloud model's own doing, so every API on top of it has that feature, if it replaces machines.
    features: () => (labelOnly ? features : [...features, 'spot']),
    lacks: () => ({
      abilities: ['rollout', 'mark', 'preserve', 'objectOf', 'surge', 'pending', 'preserveMax'],
      events: [...SET_EVENTS, ...PRESERVATION_EVENTS],
      phases: ['Unknown', 'Failed'],
      requests: labelOnly ? SET_REQUESTS : [...SET_REQUESTS, 'machine.create'],
      whyNotBuild: (pool) =>
        labelOnly && pool.desired !== pool.machines.length
          ? 'a pool of single servers has no `desired` other than the number of its machines'
          : definition.whyNotBuild?.(pool, templateOf(pool)),
    }),
    async start(world) {
      const { clock, random, report } = world;
      const { cloud, populate, operations } = startCloudFleet(world, (instance) => api.identify(instance));

      reportCloud(cloud, report);

      const options = { ...defaults, ...world.options } as Options;
      const api: BuiltInApi = definition.serve({ cloud, clock, random, options });
      return {
        ...operations,
        api: {
          ...api,
          name: (call) => inFleetTerms(api.name(call), cloud),
          fetch: (request) => answer(api, request),
          answer: api.answer ?? ((request) => throughHandlers(api, request)),
          lag: api.readFrom && laggingReads(cloud, world.platformTasks, api.readFrom),
        },
        async build(pool) {
          const { min, max, desired, machines } = pool;
          const template = templateOf(pool);
          const spot = machines.length > 0 && machines.every((machine) => machine.spot);
          const traits = { template, spot, ...(labelOnly && { labelOnly }), ...definition.traitsOf?.(pool, template) };
          cloud.addGroup(pool.name, { min, max, desired, protectNew: pool.protected ?? false, ...traits });
          populate(pool);
        },
        async scale(pool, { min, max, desired }) {
          const group = cloud.group(pool);
          // The controller may have deleted the group.
          if (!group || group.deleting) return;
          const inRange = Math.min(Math.max(group.desired, min ?? 0), max ?? Number.POSITIVE_INFINITY);
          cloud.update(pool, { min, max, desired: desired ?? (definition.boundsMoveSize ? inRange : undefined) });
        },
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

const distinct = (one: string | undefined, others: readonly string[] = []) => [
  ...new Set(one === undefined ? others : [one, ...others]),
];

export const instancesIn = ({ instance, instances }: BuiltInNaming) => distinct(instance, instances);

export function inFleetTerms(naming: BuiltInNaming, cloud: CloudControls): Naming {
  const { names, group, groups, summary } = naming;
  const instances = instancesIn(naming).flatMap((id) => cloud.instance(id) ?? []);
  const machines = instances.map(({ name }) => name);
  const pools = distinct(group, [...(groups ?? []), ...instances.map((one) => one.group)]).filter((name) =>
    cloud.group(name),
  );
  const all = new Set<RequestName>([...names, ...names.flatMap((name) => BUILT_IN_REQUESTS[name])]);
  const kind = all.has('write') ? 'write' : 'read';
  return {
    names: [...[...all].filter((name) => name !== 'read' && name !== 'write'), kind],
    pool: pools[0],
    machine: machines[0],
    ...(pools.length > 1 && { pools }),
    ...(machines.length > 1 && { machines }),
    summary,
  };
}

/** Has the API's handlers answer a request, and refuses it if none does. */
export async function answer(api: BuiltInApi, request: Request): Promise<Response> {
  const { method, url, headers } = request;
  return throughHandlers(api, { method, url: new URL(url), headers, bytes: await bytesOf(request) });
}

async function throughHandlers(api: BuiltInApi, { method, url, headers, bytes }: ReadRequest): Promise<Response> {
  const reply = await firstReply(api.handlers, () => new Request(url, { method, headers, body: bytes }));
  return reply ?? refuseUnknown(api, { method, url, headers, body: Buffer.from(bytes ?? []).toString() });
}

/** The reply to a call that no handler answers. */
export function refuseUnknown(api: Pick<BuiltInApi, 'refuse' | 'name'>, call: Call): Response {
  const { method, url } = call;
  const refusal = api.refuse(404, call);
  // An API that takes its action from a parameter has one path for every call, so only the summary tells them apart.
  const { summary = '' } = api.name(call);
  const action = /^[\w.]+$/.test(summary) ? ` (${summary})` : '';
  refusal.headers.set(UNMODELLED_HEADER, `${method} ${url.pathname}${action}`);
  return refusal;
}
