import { z } from 'zod';
import type { Instance } from '../../cloud/cloud.ts';
import type { Account } from '../account.ts';
import { action, integer, irrelevantFlag, list, text } from '../action.ts';
import { ACCOUNT_ID, IMAGE_ID } from '../defaults.ts';
import { GROUP_TAG } from '../launches.ts';
import { Refusal, Unmodelled } from '../refusal.ts';
import { timestamp } from '../timestamp.ts';
import { zoneOf } from '../zones.ts';
import { instanceWith, stateOf } from './instance-state.ts';

const PAGE_SIZE = 1000;

const filter = z.strictObject({ Name: text, Value: list(z.string()) });

export const describeInstances = action(
  {
    InstanceId: list(text),
    Filter: list(filter),
    IncludeManagedResources: irrelevantFlag,
    MaxResults: integer(5).optional(),
    NextToken: text.optional(),
  },
  ({ InstanceId: ids, Filter, MaxResults, NextToken }, account) => {
    const { cloud, pager } = account;
    if (ids.length > 0 && MaxResults !== undefined) {
      const message = 'The parameter instancesSet cannot be used with the parameter maxResults';
      throw new Refusal('InvalidParameterCombination', message);
    }
    const tests = Filter.map((one) => testOf(one, account));
    const candidates = ids.length > 0 ? [...new Set(ids)].map((id) => instanceWith(cloud, id)) : cloud.instances();
    const { items, token } = pager.page(
      candidates.filter((instance) => tests.every((test) => test(instance))),
      {
        listing: 'ec2:instances',
        keyOf: ({ id }) => id,
        size: MaxResults ? Math.min(MaxResults, PAGE_SIZE) : candidates.length,
        token: NextToken,
      },
    );
    return { reservationSet: { item: items.map((instance) => reservationOf(instance, account)) }, nextToken: token };
  },
);

function tagsOn(instance: Instance, { launches }: Account): Map<string, string> {
  const { tags } = launches.of(instance);
  return instance.setAside === 'detached' ? new Map([...tags].filter(([key]) => key !== GROUP_TAG)) : tags;
}

function testOf({ Name, Value: values }: z.output<typeof filter>, account: Account): (instance: Instance) => boolean {
  if (values.some((value) => /[*?\\]/.test(value))) throw new Unmodelled('a wildcard in a filter');
  const accepts = (value: string | undefined) => value !== undefined && values.includes(value);
  if (Name === 'instance-id') return ({ id }) => accepts(id);
  if (Name === 'instance-state-name') return (instance) => accepts(stateOf(instance).name);
  if (Name === 'availability-zone') return (instance) => accepts(zoneOf(instance));
  if (Name === 'tag-key') return (instance) => [...tagsOn(instance, account).keys()].some(accepts);
  if (Name.startsWith('tag:')) return (instance) => accepts(tagsOn(instance, account).get(Name.slice('tag:'.length)));
  throw new Unmodelled(`filter ${Name}`);
}

function reservationOf(instance: Instance, account: Account) {
  const view = {
    instanceId: instance.id,
    imageId: IMAGE_ID,
    instanceState: stateOf(instance),
    instanceType: account.launches.of(instance).type,
    instanceLifecycle: instance.spot ? 'spot' : undefined,
    launchTime: timestamp(instance.launchedAt),
    placement: { availabilityZone: zoneOf(instance) },
    architecture: 'x86_64',
    tagSet: { item: Array.from(tagsOn(instance, account), ([key, value]) => ({ key, value })) },
  };
  return { reservationId: instance.id.replace(/^i-/, 'r-'), ownerId: ACCOUNT_ID, instancesSet: { item: [view] } };
}
