import { createAws } from './aws/create-aws.ts';
import type { Cloud, Instance } from './cloud/cloud.ts';
import { createCloud } from './cloud/create-cloud.ts';
import { createKubernetes } from './kubernetes/create-kubernetes.ts';
import { apiHandlers } from './kubernetes/server/api-handlers.ts';
import { getResponse, type HttpHandler, http } from './msw/index.ts';
import { createPlatformTasks, type Stage } from './platform-tasks.ts';
import { standAloneRancher } from './rancher/stand-alone-rancher.ts';
import { seededRandom } from './random.ts';
import { createRealClock } from './time/real-clock.ts';

// The fakes, for your own unit tests. Each call makes a world of its own.

export interface FakeOptions {
  /** The handlers answer only here, as in `https://rancher.test`. Default: everywhere. */
  origin?: string;
  seed?: number;
}

export interface Fake {
  /** For msw's `setupServer` or `getResponse`. */
  handlers: HttpHandler[];
  /** Cancels its timers. */
  stop(): void;
}

export interface FleetOptions extends FakeOptions {
  /** Each pool starts with `size` running machines. */
  pools: Record<string, { size: number; min?: number; max?: number }>;
}

export interface FleetFake extends Fake {
  /** The truth about a pool, whatever its API says. */
  pool(name: string): { desired: number; machines: Pick<Instance, 'id' | 'name' | 'state'>[] };
  /** Stops the platform's own work at this stage, until the returned function is called. */
  stall(stage: Extract<Stage, 'reconcile' | 'launch' | 'terminate'>): () => void;
  /** Lets only this many more launches succeed, until the returned function is called. */
  limitCapacity(remaining: number): () => void;
}

export function fakeKubernetes({ origin, seed = 1 }: FakeOptions = {}): Fake {
  const clock = createRealClock();
  return {
    handlers: at(origin, apiHandlers(createKubernetes({ clock, random: seededRandom(seed) }))),
    stop: clock.stop,
  };
}

/** Auto Scaling, with one group for each pool, and the EC2 calls that autoscalers make. */
export function fakeAws({ pools, origin, seed }: FleetOptions): FleetFake {
  const { parts, controls } = createFleet(seed);
  const { handlers } = createAws(parts);
  for (const [name, { size, min = 0, max = 100 }] of Object.entries(pools)) {
    parts.cloud.addGroup(name, { desired: size, min, max, protectNew: false });
    fill(parts.cloud, name, size);
  }
  return { ...controls, handlers: at(origin, handlers) };
}

/** The provisioning cluster `fleet-default/demo` and its machines, behind this bearer token. */
export async function fakeRancher({
  pools,
  origin,
  seed,
  token,
}: FleetOptions & { token: string }): Promise<FleetFake> {
  const { handlers, ...controls } = await standAloneRancher({ pools, seed, token });
  return { ...controls, handlers: at(origin, handlers) };
}

function createFleet(seed = 1) {
  const clock = createRealClock();
  const random = seededRandom(seed);
  const platformTasks = createPlatformTasks({ clock, random });
  const cloud = createCloud({ clock, random, platformTasks });
  const controls: Omit<FleetFake, 'handlers'> = {
    pool(pool) {
      const group = cloud.group(pool);
      if (!group) throw new Error(`There is no pool "${pool}".`);
      return {
        desired: group.desired,
        machines: [...group.instances.values()].map(({ id, name, state }) => ({ id, name, state })),
      };
    },
    stall: (stage) => platformTasks.stall({ stage }),
    limitCapacity: (remaining) => cloud.limit({ remaining }),
    stop: clock.stop,
  };
  return { parts: { clock, random, platformTasks, cloud }, controls };
}

function fill(cloud: Cloud, pool: string, size: number) {
  for (let number = 1; number <= size; number++) cloud.launch(pool, { name: `${pool}-${number}` });
}

function at(origin: string | undefined, handlers: HttpHandler[]): HttpHandler[] {
  return origin === undefined
    ? handlers
    : [http.all(`${new URL(origin).origin}/*`, ({ request }) => getResponse(handlers, request))];
}
