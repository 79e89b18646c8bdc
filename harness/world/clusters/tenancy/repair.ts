import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import type { Target } from '../../../../fakes/kubernetes/target.ts';
import { parseJson, type Send, type WireReply, type WireRequest } from '../server/wire.ts';
import { pathOf } from './discovery.ts';
import { TENANCY_LABEL } from './labels.ts';

const NOT_READY = 'node.kubernetes.io/not-ready';

type Written = Partial<KubeObject> & { spec?: { taints?: { key: string }[] } };

/**
 * Undoes two things that a write to a cluster-wide object can bring about: a patch removes the tenancy's label, or
 * admission taints a new Node for the node lifecycle controller to clear, which the fence keeps away.
 */
export async function repair(
  send: Send,
  tenancy: string,
  target: Target,
  request: WireRequest,
  reply: WireReply,
): Promise<WireReply> {
  const { metadata, spec } = parseJson<Written>(reply.body) ?? {};
  if (reply.status >= 300 || metadata?.name === undefined || request.url.searchParams.has('dryRun')) return reply;
  const taints = target.resource === 'nodes' ? (spec?.taints ?? []) : [];
  const tainted = reply.status === 201 && taints.some(isNotReady) && !request.body?.includes(NOT_READY);
  if (!tainted && metadata.labels?.[TENANCY_LABEL] === tenancy) return reply;
  const patch = {
    metadata: { labels: { [TENANCY_LABEL]: tenancy } },
    spec: tainted ? { taints: taints.filter((taint) => !isNotReady(taint)) } : undefined,
  };
  const repaired = await send({
    method: 'PATCH',
    url: new URL(pathOf({ ...target, name: metadata.name, subresource: undefined }), request.url),
    headers: { ...request.headers, 'content-type': 'application/merge-patch+json' },
    body: Buffer.from(JSON.stringify(patch)),
  });
  return repaired.status === 200 ? { ...repaired, status: reply.status } : reply;
}

const isNotReady = ({ key }: { key: string }) => key === NOT_READY;
