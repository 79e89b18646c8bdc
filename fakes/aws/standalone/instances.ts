import { createCapacity } from '../../machines/capacity.ts';
import type { PlatformTasks } from '../../platform-tasks.ts';
import { type Random, randomText } from '../../random.ts';
import type { Clock } from '../../time/clock.ts';
import type { KubeletSettings } from './kubelet-settings.ts';

/** What a caller chooses of an instance. */
export interface LaunchRequest {
  readonly type: string;
  readonly zone: string;
  readonly spot: boolean;
  readonly tags: ReadonlyMap<string, string>;
  readonly securityGroupIds: readonly string[];
  readonly instanceProfile?: string;
  /** What its user data tells the kubelet. */
  readonly kubelet: KubeletSettings;
  readonly clientToken?: string;
}

/** An instance that is in no Auto Scaling group. Nothing replaces it, and it stays listed once it is terminated. */
export interface StandaloneInstance extends LaunchRequest {
  readonly id: string;
  readonly name: string;
  /** EC2 knows of no pools. This one is what shortages and stalls go by. */
  readonly pool: string;
  readonly state: 'pending' | 'running' | 'shutting-down' | 'terminated';
  readonly launchedAt: number;
}

/** What reads see, which may be behind the truth. */
export interface InstanceView {
  get(id: string): StandaloneInstance | undefined;
  all(): StandaloneInstance[];
}

type Listener = (instance: StandaloneInstance, previous: StandaloneInstance | undefined) => void;

export const isAlive = ({ state }: StandaloneInstance) => state === 'pending' || state === 'running';

export type StandaloneInstances = ReturnType<typeof createStandaloneInstances>;

export function createStandaloneInstances(parts: { clock: Clock; random: Random; platformTasks: PlatformTasks }) {
  const { clock, random, platformTasks } = parts;
  const instances = new Map<string, StandaloneInstance>();
  const listeners: Listener[] = [];
  const launched = new Map<string, number>();
  const capacity = createCapacity();

  function store(instance: StandaloneInstance) {
    const previous = instances.get(instance.id);
    instances.set(instance.id, instance);
    for (const listener of listeners) listener(instance, previous);
    return instance;
  }

  const change = (id: string, fields: Partial<StandaloneInstance>) =>
    store({ ...(instances.get(id) as StandaloneInstance), ...fields });

  function later(stage: 'launch' | 'terminate', from: StandaloneInstance, state: StandaloneInstance['state']) {
    const { id, pool, name: machine } = from;
    const needed = () => instances.get(id)?.state === from.state;
    const run = () => void change(id, { state });
    platformTasks.schedule({ key: `ec2/${stage}/${id}`, stage, pool, machine, needed, run });
  }

  const create = (fields: Omit<StandaloneInstance, 'id'>) => store({ ...fields, id: `i-${randomText(random, 17)}` });

  return {
    get: (id: string) => instances.get(id),
    all: () => [...instances.values()],
    subscribe: (listener: Listener) => void listeners.push(listener),
    limit: capacity.limit,
    /** Starts an instance, unless capacity is short. */
    launch(pool: string, request: LaunchRequest): StandaloneInstance | undefined {
      const number = (launched.get(pool) ?? 0) + 1;
      const name = `${pool}-new-${number}`;
      if (!capacity.take(pool, name)) return undefined;
      launched.set(pool, number);
      const instance = create({ ...request, pool, name, state: 'pending', launchedAt: clock.now() });
      later('launch', instance, 'running');
      return instance;
    },
    /** Adds an instance that has been running for `ageMs`, whatever is stalled or short. */
    add: (pool: string, name: string, request: LaunchRequest, ageMs = 0) =>
      create({ ...request, pool, name, state: 'running', launchedAt: clock.now() - ageMs }),
    retag: (id: string, tags: ReadonlyMap<string, string>) => void change(id, { tags }),
    /** The instance stops now, and is terminated later. Nothing changes if it has already stopped. */
    shutDown(id: string) {
      const instance = instances.get(id);
      if (instance && isAlive(instance)) later('terminate', change(id, { state: 'shutting-down' }), 'terminated');
    },
    age(ms: number) {
      for (const { id, launchedAt } of [...instances.values()]) change(id, { launchedAt: launchedAt - ms });
    },
    /** The instance is terminated at once, as in a hardware failure. */
    vanish: (id: string) => void change(id, { state: 'terminated' }),
  };
}
