import type { Kind } from '../kubernetes/object-cache.ts';
import { parseGoDuration } from '../machines/go-duration.ts';
import type { Machine, Scalable, Version } from './objects.ts';

export interface Strategy {
  maxSurge?: number;
  maxUnavailable?: number;
  deletePolicy?: string;
}

/**
 * The fields that Cluster API's versions name differently. They must be right, because an API server drops a field of
 * the other version without an error.
 */
export interface Dialect {
  reference(kind: Kind, name: string, namespace: string): { name: string };
  nodeRef(name: string): { name: string };
  /** For the spec of a Machine. */
  drainTimeout(ms: number): object;
  drainTimeoutOf(machine: Machine): number | undefined;
  /** For the spec of a MachineDeployment, or a merge patch of it. */
  strategy(strategy: Strategy): object;
  strategyOf(deployment: Scalable): Strategy;
  /** For the spec of a MachineSet. */
  order(deletePolicy: string | undefined): object;
  /** The status of a FakeMachine that is up. */
  provisioned: object;
  /** The status of a FakeControlPlane that is up. */
  initialized: object;
}

interface Strategies {
  strategy?: { rollingUpdate?: Strategy };
  rollout?: { strategy?: { rollingUpdate?: Strategy } };
  deletion?: { order?: string };
}

interface DrainTimeouts {
  nodeDrainTimeout?: string;
  deletion?: { nodeDrainTimeoutSeconds?: number };
}

const deletion = (order: string | undefined) => (order ? { deletion: { order } } : {});

export const DIALECTS: Record<Version, Dialect> = {
  v1beta1: {
    reference: ({ apiVersion, kind }, name, namespace) => ({ apiVersion, kind, name, namespace }),
    nodeRef: (name) => ({ apiVersion: 'v1', kind: 'Node', name }),
    drainTimeout: (ms) => ({ nodeDrainTimeout: `${Math.ceil(ms / 1000)}s` }),
    drainTimeoutOf: ({ spec }) => parseGoDuration((spec as DrainTimeouts).nodeDrainTimeout),
    strategy: (rollingUpdate) => ({ strategy: { type: 'RollingUpdate', rollingUpdate } }),
    strategyOf: ({ spec }) => (spec as Strategies)?.strategy?.rollingUpdate ?? {},
    order: (deletePolicy) => ({ deletePolicy }),
    provisioned: { ready: true },
    initialized: { ready: true, initialized: true },
  },
  v1beta2: {
    reference: ({ apiVersion, kind }, name) => ({ apiGroup: apiVersion.split('/')[0], kind, name }),
    nodeRef: (name) => ({ name }),
    drainTimeout: (ms) => ({ deletion: { nodeDrainTimeoutSeconds: Math.ceil(ms / 1000) } }),
    drainTimeoutOf: ({ spec }) => 1000 * ((spec as DrainTimeouts).deletion?.nodeDrainTimeoutSeconds ?? 0),
    strategy: ({ deletePolicy, ...rollingUpdate }) => ({
      rollout: { strategy: { type: 'RollingUpdate', rollingUpdate } },
      ...deletion(deletePolicy),
    }),
    strategyOf: ({ spec }) => ({
      ...(spec as Strategies)?.rollout?.strategy?.rollingUpdate,
      deletePolicy: (spec as Strategies)?.deletion?.order,
    }),
    order: deletion,
    provisioned: { initialization: { provisioned: true } },
    initialized: { initialization: { controlPlaneInitialized: true } },
  },
};
