import type { Rancher } from '../../../../fakes/rancher/create-rancher.ts';
import { withoutProxyPrefix } from '../../../../fakes/rancher/serve-api.ts';
import type { Reviewer } from '../../gateway/call.ts';
import { reviewWrites } from '../../gateway/writes/review.ts';
import { choiceOfMachines } from './cluster-api.ts';

/** Reviews the writes to Rancher's management API. Only a pool's quantity and the choice of machines are played. */
export function reviewRancherWrites({ clusters, machines }: Pick<Rancher, 'clusters' | 'machines'>): Reviewer {
  const review = reviewWrites([
    { on: clusters, fields: ['spec.rkeConfig.machinePools[*].quantity'] },
    ...choiceOfMachines(machines),
  ]);
  return (call, role) => review({ ...call, url: withoutProxyPrefix(call.url) }, role);
}
