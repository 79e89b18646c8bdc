import type { Instance } from '../../cloud/cloud.ts';
import type { Account } from '../account.ts';
import { GROUP_TAG } from '../launches.ts';
import type { StandaloneInstance } from '../standalone/instances.ts';
import { zoneOf } from '../zones.ts';
import { noSuchInstance, stateOf } from './instance-state.ts';

/** An instance as EC2 lists it, whether or not it is in a group. */
export type ListedInstance = Pick<StandaloneInstance, 'id' | 'type' | 'zone' | 'spot' | 'tags' | 'launchedAt'> &
  Partial<Pick<StandaloneInstance, 'securityGroupIds' | 'clientToken'>> & { state: ReturnType<typeof stateOf>['name'] };

/** The instances with these ids, or else all of them. */
export function listedInstances(ids: readonly string[], account: Account): ListedInstance[] {
  const { cloud, region, launches } = account;

  function ofGroup(instance: Instance): ListedInstance {
    const { id, spot = false, launchedAt, setAside } = instance;
    const { type, tags: all } = launches.of(instance);
    const tags = setAside === 'detached' ? new Map([...all].filter(([key]) => key !== GROUP_TAG)) : all;
    return { id, type, zone: zoneOf(instance), spot, tags, launchedAt, state: stateOf(instance).name };
  }

  if (ids.length === 0) return [...cloud.instances().map(ofGroup), ...(region?.view.all() ?? [])];
  return [...new Set(ids)].map((id) => region?.view.get(id) ?? ofGroup(cloud.instance(id) ?? noSuchInstance(id)));
}
