import { OPERATIONS, SCALE_SETS } from '../../../../fakes/azure/account.ts';
import type { Members } from '../../../../fakes/azure/members.ts';
import { instanceIdsIn, targetOf, updateIn } from '../../../../fakes/azure/requests.ts';
import type { CloudControls } from '../../../../fakes/cloud/cloud.ts';
import type { Call } from '../../gateway/call.ts';
import type { CloudNaming } from '../cloud-api.ts';

export function nameRequest(cloud: CloudControls, members: Members, { method, url, body }: Call): CloudNaming {
  const { scaleSet, below } = targetOf(url);
  const path = url.pathname.toLowerCase();
  const summary = `${method} ${url.pathname.replace(/^.*\/Microsoft\.Compute\/(locations\/[^/]+\/)?/i, '')}`;
  const named = (...names: CloudNaming['names']): CloudNaming => ({ names, group: scaleSet, summary });

  if (path.endsWith('/oauth2/token')) return named('read');
  if (method === 'GET') {
    if (path.includes(OPERATIONS.toLowerCase())) return named('operation.read');
    // The list of machines shows the capacity too, since it has an entry for each unit of it.
    if (below[0] === 'virtualmachines') return named('machine.read', 'pool.read');
    return named(path.includes(SCALE_SETS.toLowerCase()) ? 'pool.read' : 'read');
  }

  const group = cloud.group(scaleSet ?? '');
  if (!group) return named('write');
  if (below.length === 0) {
    const change = (updateIn(body)?.sku?.capacity ?? group.desired) - group.desired;
    return named(change > 0 ? 'pool.raise' : change < 0 ? 'pool.lower' : 'pool.write');
  }

  const ids = instanceIdsIn(method, url, body);
  if (!ids?.length) return named('write');
  const chosen = members.of(group).filter(({ instanceId }) => ids.includes(instanceId));
  const instances = chosen.flatMap(({ instance }) => instance?.id ?? []);
  const lowers = group.desired > 0 && chosen.some(({ instance }) => instance?.state !== 'terminating');
  const details = { summary: `${summary}${method === 'POST' ? ` ${ids.join(',')}` : ''}` };
  // Deleting machines that have no server only withdraws a request.
  if (lowers && instances.length === 0) return { ...named('pool.lower'), ...details };
  return { ...(lowers ? named('machine.delete', 'pool.lower') : named('machine.delete')), ...details, instances };
}
