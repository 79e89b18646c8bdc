import type { RequestHandler } from 'msw';
import type { CloudControls, Instance, NodeTemplate } from '../../../fakes/cloud/cloud.ts';
import type { Operation } from '../../../fakes/cloud/operations.ts';
import type { Call } from '../gateway/call.ts';
import type { GroupOutline } from './group-outline.ts';

// The interface that a platform plugin implements. All of it is public, through `scalesafe/platform`.

export const CLOUD_FEATURES = [
  'targeted-delete',
  'async-launch',
  'single-servers',
  'scale-in-protection',
  'scale-from-zero',
  'operations',
] as const;

/** Each name that a cloud can give a request, with the names that follow from it. */
export const CLOUD_REQUESTS = {
  'machine.create': ['pool.raise', 'pool.write', 'machine.write', 'write'],
  'machine.delete': ['machine.mark', 'machine.write', 'write'],
  'pool.raise': ['pool.write', 'write'],
  'pool.lower': ['pool.write', 'write'],
  'pool.write': ['write'],
  'machine.write': ['write'],
  write: [],
  'pool.read': ['read'],
  'machine.read': ['read'],
  'operation.read': ['read'],
  read: [],
} as const;

export type OptionValues = Record<string, string | number | boolean>;

/** A cloud with an API of its own, whose pools an autoscaler resizes. */
export interface CloudPlatform<Options extends OptionValues = OptionValues> {
  name: string;
  features: readonly (typeof CLOUD_FEATURES)[number][];
  /** What a Controller file may set under `options`, each with its default. */
  options?: Options;
  /** Called once for each run, with that run's own cloud, which is still empty. Keep all state in here. */
  serve(context: { cloud: CloudControls; clock: { now(): number }; random(): number; options: Options }): CloudApi;
}

export interface CloudApi {
  /** For any origin. A request that none of them answers gets `refuse(404)`, and is noted as not modelled. */
  handlers: RequestHandler[];
  /** Says what a request would do if it took effect now. It may be asked more than once, and changes nothing. */
  name(call: Call): CloudNaming;
  /** What the Node of an instance carries. */
  identify(instance: Instance): {
    providerId: string;
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
  };
  /** The environment variables by which a controller finds the API. The cloud does not have `groups` yet. */
  variables(url: string, groups: readonly GroupOutline[]): Record<string, string>;
  /** Hosts that a controller calls by name, such as `api.example.com` or `*.example.com`. `handlers` answer for them. */
  hosts?: readonly string[];
  /** The values among `variables` that must not appear in a report. */
  secrets?: readonly string[];
  /** The API's own way of failing with this HTTP status. */
  refuse(status: number, call: Call): Response;
  /** Forces short pages, until the returned function is called. */
  page?(size: number): () => void;
  /** How the self-check talks to the API. */
  client?(send: (path: string, init?: RequestInit) => Promise<Response>): CloudClient;
}

export interface CloudNaming {
  /** The most specific name comes first. Names that follow from them, such as `write`, are added. */
  names: readonly (keyof typeof CLOUD_REQUESTS)[];
  /** The name of the group that the request is about. Default: that of `instance`. */
  group?: string;
  /** The id of the instance that the request is about. */
  instance?: string;
  /** In place of `group`, for a request that may be about several. */
  groups?: readonly string[];
  /** In place of `instance`, for a request that may be about several. */
  instances?: readonly string[];
  /** A short form for people. Default: the method and path. */
  summary?: string;
}

/** Sends the requests that a controller would. Groups go by their names, and instances by the cloud's ids. */
export interface CloudClient {
  /** With `single-servers` there is no `desired` to give. */
  read(group: string): Promise<{ desired?: number; instances: { id: string; running: boolean }[] }>;
  /** For every platform but one with `single-servers`. */
  resize?(group: string, desired: number): Promise<unknown>;
  /** Creates one server, and gives the id that the reply holds. For the feature `single-servers`. */
  create?(group: string): Promise<string>;
  /** Removes this instance, with no replacement. For the feature `targeted-delete`. */
  remove?(instance: Instance): Promise<unknown>;
  /** Removes these instances of one group with a single request, if the API can. */
  removeSeveral?(instances: Instance[]): Promise<unknown>;
  /** Polls, once, the operation that `remove` or `resize` began. `reply` is what that returned. For `operations`. */
  operation?(reply: unknown): Promise<Operation['state']>;
  /** What the API says of the Nodes of an empty group. Leave out what it cannot say. For `scale-from-zero`. */
  template?(group: string): Promise<Pick<NodeTemplate, 'cpu' | 'memoryMi'> & Partial<NodeTemplate>>;
  /** Shields this instance from a lowered size, or stops to. For `scale-in-protection`. */
  protect?(instance: Instance, isProtected: boolean): Promise<unknown>;
}

/** The result is a plugin's default export. It records which version of the interface the plugin was written for. */
export function definePlatform<Options extends OptionValues>(
  platform: CloudPlatform<Options>,
): CloudPlatform<Options> & { apiVersion: 'scalesafe/v1' } {
  return { ...platform, apiVersion: 'scalesafe/v1' };
}
