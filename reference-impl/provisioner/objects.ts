import type { V1Taint } from '@kubernetes/client-node';
import type { CustomObject } from '../autoscaler/kubernetes.ts';
import { type NodeTemplate, templateFromAnnotations } from '../autoscaler/node-template.ts';
import { parseResources } from '../autoscaler/resources.ts';
import { hardTaints } from '../autoscaler/taints.ts';
import { milliseconds } from '../duration.ts';

export const API_VERSION = 'karpenter.sh/v1';
export const POOL_LABEL = 'karpenter.sh/nodepool';
export const FINALIZER = 'karpenter.sh/termination';
/** A new Node registers with this taint, so it gets no pods until its launch has been recorded. */
export const STARTUP_TAINT = 'karpenter.sh/unregistered';
/** On a claim that was made for an instance that was running already: that instance's provider id. */
export const ADOPTS = 'scalesafe.dev/adopts';

interface ClaimSpec {
  requirements?: { key: string; values?: string[] }[];
  taints?: V1Taint[];
  terminationGracePeriod?: string;
}

export interface PoolObject extends CustomObject {
  spec: {
    limits?: { nodes?: string | number; cpu?: string | number };
    disruption?: { budgets?: { nodes: string }[] };
    template: { metadata?: { labels?: Record<string, string> }; spec: ClaimSpec };
  };
}

export interface ClaimObject extends CustomObject {
  metadata: CustomObject['metadata'] & { finalizers?: string[] };
  spec: ClaimSpec;
  status?: { providerID?: string };
}

export interface Pool {
  name: string;
  /** The most machines that it may have. There is no size that it should have. */
  limit: number;
  /** How many of this many machines may be on their way out at once. */
  maxDisrupted(machines: number): number;
  template?: NodeTemplate;
  source: PoolObject;
}

export interface Claim {
  name: string;
  uid: string;
  pool: string;
  createdAt: number;
  deleting: boolean;
  /** When the operator's `terminationGracePeriod` ends the drain of this claim, if it is deleted and has one. */
  drainDeadline: number;
  offerings: { instanceType: string; zone: string }[];
  /** Absent until the launch has been recorded, which may be long after it took effect. */
  providerId?: string;
  adopts?: string;
  source: ClaimObject;
}

export function parsePool(source: PoolObject): Pool {
  const { limits = {}, disruption, template } = source.spec;
  const allocatable = templateFromAnnotations(source.metadata.annotations)?.allocatable;
  const byCpu =
    allocatable && limits.cpu !== undefined
      ? Math.floor(parseResources({ cpu: `${limits.cpu}` }).cpu / allocatable.cpu)
      : Number.POSITIVE_INFINITY;
  const allowedBy = (budget: string, machines: number) =>
    budget.endsWith('%') ? Math.ceil((machines * Number.parseInt(budget, 10)) / 100) : Number(budget);
  return {
    name: source.metadata.name,
    limit: Math.min(Number(limits.nodes ?? Number.POSITIVE_INFINITY), byCpu),
    maxDisrupted: (machines) => Math.min(...(disruption?.budgets ?? []).map(({ nodes }) => allowedBy(nodes, machines))),
    template: allocatable && {
      allocatable,
      labels: template.metadata?.labels ?? {},
      taints: hardTaints(template.spec.taints),
    },
    source,
  };
}

export function parseClaim(source: ClaimObject): Claim {
  const { name, uid, labels, annotations, creationTimestamp, deletionTimestamp } = source.metadata;
  const allowed = (label: string) => source.spec.requirements?.find(({ key }) => key === label)?.values ?? [];
  const { terminationGracePeriod: grace } = source.spec;
  return {
    name,
    uid,
    pool: labels?.[POOL_LABEL] ?? '',
    createdAt: Date.parse(creationTimestamp),
    deleting: Boolean(deletionTimestamp),
    // A timestamp is cut to whole seconds, so the deletion may have begun up to a second later.
    drainDeadline: deletionTimestamp && grace ? Date.parse(deletionTimestamp) + 1000 + milliseconds(grace) : Infinity,
    offerings: allowed('node.kubernetes.io/instance-type').flatMap((instanceType) =>
      allowed('topology.kubernetes.io/zone').map((zone) => ({ instanceType, zone })),
    ),
    providerId: source.status?.providerID,
    adopts: annotations?.[ADOPTS],
    source,
  };
}
