import { CLUSTER_NAME } from '../../../../fakes/aws/defaults.ts';
import { instanceTypeOf } from '../../../../fakes/aws/instance-types.ts';
import type { GroupTraits, NodeTemplate } from '../../../../fakes/cloud/cloud.ts';
import { toMs } from '../../../contract/duration.ts';
import type { PoolSpec } from '../../../contract/given.ts';

const PREFIX = 'k8s.io/cluster-autoscaler';

export function whyNoSuchGroup(
  { zones }: PoolSpec,
  template: Pick<NodeTemplate, 'cpu' | 'memoryMi'>,
): string | undefined {
  // A zone is part of each provider ID, in which controllers accept no other characters.
  const odd = zones?.find((zone) => !/^[-a-z0-9]+$/.test(zone));
  if (odd) return `it has the zone ${odd}, which AWS cannot have. Use a name like us-east-1a`;
  try {
    instanceTypeOf(template);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/** How a pool of a contract is set up as an Auto Scaling group. */
export function groupTraits(pool: PoolSpec, template: NodeTemplate): Partial<GroupTraits> {
  const { zones, suspended, terminationHook } = pool;
  return {
    zones: zones && [...new Set(zones)],
    suspended,
    hookTimeoutMs: terminationHook === undefined ? undefined : toMs(terminationHook),
    tags: {
      [`${PREFIX}/enabled`]: 'true',
      [`${PREFIX}/${CLUSTER_NAME}`]: 'owned',
      ...templateTags(template),
      ...pool.tags,
    },
  };
}

/** The tags from which an autoscaler learns what the Nodes of an empty group would be like. */
function templateTags({ cpu, memoryMi, labels, taints }: NodeTemplate): Record<string, string> {
  const tags = {
    'resources/cpu': Number.isInteger(cpu) ? `${cpu}` : `${Math.round(cpu * 1000)}m`,
    'resources/memory': Number.isInteger(memoryMi) ? `${memoryMi}Mi` : `${Math.round(memoryMi * 2 ** 20)}`,
    ...Object.fromEntries(Object.entries(labels).map(([key, value]) => [`label/${key}`, value])),
    ...Object.fromEntries(taints.map(({ key, value = '', effect }) => [`taint/${key}`, `${value}:${effect}`])),
  };
  return Object.fromEntries(Object.entries(tags).map(([key, value]) => [`${PREFIX}/node-template/${key}`, value]));
}
