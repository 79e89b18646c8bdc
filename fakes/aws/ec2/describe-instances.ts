import { action, flag, integer, irrelevantFlag, list, text } from '../action.ts';
import { ACCOUNT_ID, IMAGE_ID, VPC_ID } from '../defaults.ts';
import type { Pager } from '../pager.ts';
import { Refusal } from '../refusal.ts';
import { timestamp } from '../timestamp.ts';
import { subnetIn, zoneIdOf } from '../zones.ts';
import { filters, matching, tagSet } from './filters.ts';
import { stateNamed } from './instance-state.ts';
import { type ListedInstance, listedInstances } from './listed-instances.ts';

const PAGE_SIZE = 1000;

const parameters = {
  InstanceId: list(text),
  Filter: filters,
  IncludeManagedResources: irrelevantFlag,
  MaxResults: integer(5).optional(),
  NextToken: text.optional(),
};

const COMMON_FILTERS = {
  'instance-state-name': ({ state }: ListedInstance) => state,
  'availability-zone': ({ zone }: ListedInstance) => zone,
};

export const describeInstances = action(parameters, (input, account) => {
  const passes = matching<ListedInstance>(
    input.Filter,
    { ...COMMON_FILTERS, 'instance-id': ({ id }) => id, 'client-token': ({ clientToken }) => clientToken },
    ({ tags }) => tags,
  );
  const found = () => listedInstances(input.InstanceId, account).filter(passes);
  const { items, token } = pageOf(found, 'ec2:instances', input, account.pager);
  return { reservationSet: { item: items.map(reservationOf) }, nextToken: token };
});

/** The fake has no status check that fails and no scheduled event: an instance is sound until it stops. */
export const describeInstanceStatus = action(
  { ...parameters, IncludeAllInstances: flag.default(false) },
  (input, account) => {
    const statusOf = ({ state }: ListedInstance) => (state === 'running' ? 'ok' : 'not-applicable');
    const checks = { 'instance-status.status': statusOf, 'system-status.status': statusOf, 'event.code': () => [] };
    const passes = matching<ListedInstance>(input.Filter, { ...COMMON_FILTERS, ...checks });
    const found = () =>
      listedInstances(input.InstanceId, account).filter(
        (instance) => (input.IncludeAllInstances || instance.state === 'running') && passes(instance),
      );
    const { items, token } = pageOf(found, 'ec2:statuses', input, account.pager);
    const item = items.map((instance) => ({
      instanceId: instance.id,
      availabilityZone: instance.zone,
      instanceState: stateNamed(instance.state),
      instanceStatus: { status: statusOf(instance) },
      systemStatus: { status: statusOf(instance) },
    }));
    return { instanceStatusSet: { item }, nextToken: token };
  },
);

function pageOf(
  find: () => ListedInstance[],
  listing: string,
  { InstanceId, MaxResults, NextToken }: { InstanceId: string[]; MaxResults?: number; NextToken?: string },
  pager: Pager,
) {
  if (InstanceId.length > 0 && MaxResults !== undefined) {
    const message = 'The parameter instancesSet cannot be used with the parameter maxResults';
    throw new Refusal('InvalidParameterCombination', message);
  }
  const size = MaxResults ? Math.min(MaxResults, PAGE_SIZE) : Number.POSITIVE_INFINITY;
  return pager.page(find(), { listing, keyOf: ({ id }) => id, size, token: NextToken });
}

const reservationOf = (instance: ListedInstance) => ({
  reservationId: instance.id.replace(/^i-/, 'r-'),
  ownerId: ACCOUNT_ID,
  instancesSet: { item: [instanceView(instance)] },
});

export function instanceView({ id, state, type, spot, zone, launchedAt, tags, ...launch }: ListedInstance) {
  return {
    instanceId: id,
    imageId: IMAGE_ID,
    instanceState: stateNamed(state),
    instanceType: type,
    instanceLifecycle: spot ? 'spot' : undefined,
    spotInstanceRequestId: spot ? `sir-${id.slice(-8)}` : undefined,
    launchTime: timestamp(launchedAt),
    placement: { availabilityZone: zone, availabilityZoneId: zoneIdOf(zone), tenancy: 'default' },
    architecture: 'x86_64',
    vpcId: VPC_ID,
    subnetId: subnetIn(zone),
    groupSet: { item: launch.securityGroupIds?.map((groupId) => ({ groupId })) },
    clientToken: launch.clientToken,
    tagSet: tagSet(tags),
  };
}
