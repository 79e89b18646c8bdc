import type { Random } from '../../random.ts';
import type { Clock } from '../../time/clock.ts';
import type { InstanceView, LaunchRequest, StandaloneInstances } from './instances.ts';
import type { InterruptionQueue } from './interruption-queue.ts';

/** What a launch template holds, and a single launch can say as well. */
export interface LaunchSettings extends Pick<LaunchRequest, 'securityGroupIds' | 'instanceProfile' | 'kubelet'> {
  imageId?: string;
  type?: string;
  instanceTags: ReadonlyMap<string, string>;
}

export interface LaunchTemplate extends LaunchSettings {
  id: string;
  name: string;
  createdAt: number;
  tags: ReadonlyMap<string, string>;
}

export interface InstanceProfile {
  name: string;
  path: string;
  createdAt: number;
  tags: { Key: string; Value: string }[];
  role?: string;
}

/** What the owner of a fake says about its instances outside any group. */
export interface StandaloneOptions {
  instances: StandaloneInstances;
  queue: InterruptionQueue;
  /** The zones that have a subnet. */
  zones(): readonly string[];
  /** The pool in which such an instance would become a Node. It throws `Unmodelled` if the world has no such Node. */
  poolFor(request: LaunchRequest): string;
}

/** All that the calls of a provisioner can see and change, beyond what Auto Scaling has. */
export interface Region extends StandaloneOptions {
  view: InstanceView;
  now: Clock['now'];
  random: Random;
  /** By name. */
  templates: Map<string, LaunchTemplate>;
  profiles: Map<string, InstanceProfile>;
  /** For each action and client token that has been used, the request's parameters and its reply. */
  tokens: Map<string, { parameters: string; reply: object }>;
}

export const createRegion = (options: StandaloneOptions, now: Clock['now'], random: Random): Region => ({
  ...options,
  view: options.instances,
  now,
  random,
  templates: new Map(),
  profiles: new Map(),
  tokens: new Map(),
});
