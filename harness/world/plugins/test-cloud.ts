import { z } from 'zod';
import type { Cloud, Instance } from '../../../fakes/cloud/cloud.ts';
import { createCloud } from '../../../fakes/cloud/create-cloud.ts';
import { createPlatformTasks, type PlatformTasks } from '../../../fakes/platform-tasks.ts';
import { seededRandom } from '../../../fakes/random.ts';
import { type Clock, sleep } from '../../../fakes/time/clock.ts';
import { UNMODELLED_HEADER } from '../../../fakes/unmodelled.ts';
import type { Call } from '../gateway/call.ts';
import type { CloudApi, CloudClient, CloudNaming, CloudPlatform, OptionValues } from '../platforms/cloud-api.ts';
import { answer } from '../platforms/cloud-platform.ts';
import { guard } from './guard.ts';
import type { Plugin } from './read-plugin.ts';
import { aFunction, validated } from './shapes.ts';

/** What the self-check works with: a plugin on a small cloud, with no cluster and no controller. */
export interface TestCloud {
  api: CloudApi;
  client: CloudClient & Required<Pick<CloudClient, 'resize'>>;
  features: CloudPlatform['features'];
  cloud: Cloud;
  platformTasks: PlatformTasks;
  /** The instances of a group, by default of `workers`. */
  instances(group?: string): Instance[];
  /** The names of the requests so far. */
  names: Set<string>;
  /** Each request of the client so far. */
  requests: { call: Call; naming: CloudNaming }[];
  /** Waits until the cloud has done all the work that is not stalled. */
  waitUntilIdle(): Promise<void>;
  /** Starts the same plugin a second time, on a cloud of its own. */
  another(): Promise<TestCloud>;
}

interface TestCloudOptions {
  clock: Clock;
  options: OptionValues;
  onViolation(error: Error): void;
}

const clientSchema = z.object({
  read: aFunction<CloudClient['read']>(),
  resize: aFunction<NonNullable<CloudClient['resize']>>().optional(),
  create: aFunction<NonNullable<CloudClient['create']>>().optional(),
  removeSeveral: aFunction<NonNullable<CloudClient['removeSeveral']>>().optional(),
  remove: aFunction<NonNullable<CloudClient['remove']>>().optional(),
  operation: aFunction<NonNullable<CloudClient['operation']>>().optional(),
  template: aFunction<NonNullable<CloudClient['template']>>().optional(),
  protect: aFunction<NonNullable<CloudClient['protect']>>().optional(),
});

const readingSchema = z.object({
  desired: z.number().optional(),
  instances: z.array(z.object({ id: z.string(), running: z.boolean() })),
});

const templateSchema = z.object({
  cpu: z.number(),
  memoryMi: z.number(),
  labels: z.record(z.string(), z.string()).optional(),
  taints: z.array(z.object({ key: z.string(), value: z.string().optional(), effect: z.string() })).optional(),
});

export async function createTestCloud(plugin: Plugin, settings: TestCloudOptions, seed = 1): Promise<TestCloud> {
  const { clock, options, onViolation } = settings;
  const { definition, supervisor } = plugin;
  const random = seededRandom(seed);
  const platformTasks = createPlatformTasks({ clock, random, onError: (error) => onViolation(error as Error) });
  const cloud = createCloud({ clock, random, platformTasks });
  const api = guard(plugin, { cloud, clock, random, options: { ...definition.options, ...options } }, onViolation);
  const names = new Set<string>();
  const requests: TestCloud['requests'] = [];
  const labelOnly = definition.features.includes('single-servers');

  async function send(path: string, init?: RequestInit) {
    const request = new Request(new URL(path, 'http://127.0.0.1'), init);
    const { method, headers, url } = request;
    const call = { method, headers, url: new URL(url), body: await request.clone().text() };
    const naming = api.name(call);
    requests.push({ call, naming });
    for (const name of naming.names) names.add(name);
    const response = await answer(api, request);
    if (response.headers.has(UNMODELLED_HEADER)) throw new Error(`no handler answers ${method} ${path}.`);
    if (response.ok) return response;
    throw new Error(`${method} ${path} was refused with ${response.status}: ${await response.text()}`);
  }

  const own = supervisor.call('making its client', () => {
    if (!api.client)
      throw new Error('the self-check needs `client`, to talk to the API. Add it to what `serve` returns.');
    const needed = clientSchema.required(labelOnly ? { create: true } : { resize: true });
    return validated(needed, api.client(send), 'what it returned');
  });
  const { create, removeSeveral, remove, operation, template, protect } = own;
  const client: TestCloud['client'] = {
    read: (group) =>
      supervisor.callAsync('running client.read', async () =>
        validated(readingSchema, await own.read(group), 'what it returned'),
      ),
    resize: (group, size) => supervisor.callAsync('running client.resize', async () => own.resize?.(group, size)),
    create: create && ((group) => supervisor.callAsync('running client.create', async () => create(group))),
    removeSeveral:
      removeSeveral &&
      ((all) => supervisor.callAsync('running client.removeSeveral', async () => removeSeveral(structuredClone(all)))),
    remove:
      remove && ((instance) => supervisor.callAsync('running client.remove', async () => remove({ ...instance }))),
    operation: operation && ((reply) => supervisor.callAsync('running client.operation', async () => operation(reply))),
    template:
      template &&
      ((group) =>
        supervisor.callAsync('running client.template', async () =>
          validated(templateSchema, await template(group), 'what it returned'),
        )),
    protect:
      protect &&
      ((instance, on) => supervisor.callAsync('running client.protect', async () => protect({ ...instance }, on))),
  };

  async function waitUntilIdle() {
    do await sleep(clock, 5);
    while (platformTasks.busy());
  }

  for (const [group, desired] of [['spare', 1] as const, ['workers', 3] as const]) {
    cloud.addGroup(group, { min: 1, max: 10, desired, protectNew: false, labelOnly });
  }
  await waitUntilIdle();
  const instances = (group = 'workers') => [...(cloud.group(group)?.instances.values() ?? [])];
  const another = () => createTestCloud(plugin, settings, seed + 1);
  return {
    api,
    client,
    features: definition.features,
    cloud,
    platformTasks,
    instances,
    names,
    requests,
    waitUntilIdle,
    another,
  };
}
