import { z } from 'zod';
import type { Account } from '../account.ts';
import { integer, irrelevantFlag, list, regionalAction, text } from '../action.ts';
import { ACCOUNT_ID, CLUSTER_NAME, DISCOVERY_TAG, IMAGE_ID, SECURITY_GROUP_ID, VPC_ID } from '../defaults.ts';
import { INSTANCE_TYPES } from '../instance-types.ts';
import { Refusal } from '../refusal.ts';
import type { Region } from '../standalone/region.ts';
import { timestamp } from '../timestamp.ts';
import { subnetIn, zoneIdOf } from '../zones.ts';
import { filters, matching, tagSet } from './filters.ts';

// What the operator has set up before a provisioner starts, and what the region offers. No call changes any of it.

const TAGS = new Map([[DISCOVERY_TAG, CLUSTER_NAME]]);
const IMAGE = { id: IMAGE_ID, name: 'amazon-eks-node-al2023-x86_64-standard', owner: '602401143452' };
/** An arbitrary discount. It only has to make a spot instance the cheaper one. */
const SPOT_SHARE = 0.4;

const listing = { Filter: filters, MaxResults: integer(1).optional(), NextToken: text.optional() };

type Paging = { MaxResults?: number; NextToken?: string };

function pageOf<Item>(items: Item[], name: string, keyOf: (item: Item) => string, input: Paging, { pager }: Account) {
  const size = input.MaxResults ?? Number.POSITIVE_INFINITY;
  return pager.page(items, { listing: `ec2:${name}`, keyOf, size, token: input.NextToken });
}

/** Refuses the first id that is not among `known`, as EC2 does where a filter would just match nothing. */
export function mustExist(ids: readonly string[], known: readonly string[], code: string): void {
  const missing = ids.find((id) => !known.includes(id));
  if (missing) throw new Refusal(code, `The ID '${missing}' does not exist`);
}

export const describeSubnets = regionalAction({ ...listing, SubnetId: list(text) }, (input, { zones }, account) => {
  mustExist(input.SubnetId, zones().map(subnetIn), 'InvalidSubnetID.NotFound');
  const fields = { 'subnet-id': subnetIn, 'availability-zone': String, 'vpc-id': () => VPC_ID };
  const found = zones()
    .filter((zone) => input.SubnetId.length === 0 || input.SubnetId.includes(subnetIn(zone)))
    .filter(matching<string>(input.Filter, fields, () => TAGS));
  const { items, token } = pageOf(found, 'subnets', String, input, account);
  const item = items.map((zone) => ({
    subnetId: subnetIn(zone),
    vpcId: VPC_ID,
    state: 'available',
    availabilityZone: zone,
    availabilityZoneId: zoneIdOf(zone),
    availableIpAddressCount: 65_531,
    mapPublicIpOnLaunch: false,
    tagSet: tagSet(TAGS),
  }));
  return { subnetSet: { item }, nextToken: token };
});

export const describeSecurityGroups = regionalAction({ ...listing, GroupId: list(text) }, ({ GroupId, Filter }) => {
  mustExist(GroupId, [SECURITY_GROUP_ID], 'InvalidGroup.NotFound');
  const group = { groupId: SECURITY_GROUP_ID, groupName: 'nodes', vpcId: VPC_ID, ownerId: ACCOUNT_ID };
  const fields = { 'group-id': () => group.groupId, 'group-name': () => group.groupName, 'vpc-id': () => VPC_ID };
  const item = [{ ...group, tagSet: tagSet(TAGS) }].filter(matching(Filter, fields, () => TAGS));
  return { securityGroupInfo: { item } };
});

export const describeImages = regionalAction(
  {
    ...listing,
    ImageId: list(text),
    Owner: list(text),
    IncludeDeprecated: irrelevantFlag,
    IncludeDisabled: irrelevantFlag,
  },
  ({ ImageId, Owner, Filter }) => {
    mustExist(ImageId, [IMAGE.id], 'InvalidAMIID.NotFound');
    const image = {
      imageId: IMAGE.id,
      name: IMAGE.name,
      imageOwnerId: IMAGE.owner,
      imageOwnerAlias: 'amazon',
      imageState: 'available',
      architecture: 'x86_64',
      creationDate: timestamp(0),
    };
    const fields = { 'image-id': () => IMAGE.id, name: () => IMAGE.name, state: () => image.imageState };
    const isOwned = Owner.length === 0 || Owner.includes('amazon') || Owner.includes(IMAGE.owner);
    return { imagesSet: { item: (isOwned ? [image] : []).filter(matching(Filter, fields, () => new Map())) } };
  },
);

/** Every type is offered in every zone. A shortage shows only when a launch is tried, as on AWS. */
const offeringsIn = ({ zones }: Region) => zones().flatMap((zone) => INSTANCE_TYPES.map((type) => ({ zone, ...type })));

type Offering = ReturnType<typeof offeringsIn>[number];

const keyOf = ({ zone, name }: Offering) => `${zone}/${name}`;

export const describeOfferings = regionalAction(
  { ...listing, LocationType: z.literal('availability-zone') },
  (input, region, account) => {
    const passes = matching<Offering>(input.Filter, {
      'instance-type': ({ name }) => name,
      location: ({ zone }) => zone,
    });
    const { items, token } = pageOf(offeringsIn(region).filter(passes), 'offerings', keyOf, input, account);
    const item = items.map(({ name, zone }) => ({
      instanceType: name,
      locationType: input.LocationType,
      location: zone,
    }));
    return { instanceTypeOfferingSet: { item }, nextToken: token };
  },
);

/** Prices never change, so any span of time holds one price for each offering. */
export const describeSpotPrices = regionalAction(
  {
    MaxResults: listing.MaxResults,
    NextToken: listing.NextToken,
    InstanceType: list(text),
    ProductDescription: list(text),
    StartTime: text.optional(),
    EndTime: text.optional(),
  },
  (input, region, account) => {
    const product = 'Linux/UNIX';
    const admits = (wanted: string[], value: string) => wanted.length === 0 || wanted.includes(value);
    const found = offeringsIn(region).filter(
      ({ name }) => admits(input.InstanceType, name) && admits(input.ProductDescription, product),
    );
    const { items, token } = pageOf(found, 'prices', keyOf, input, account);
    const item = items.map(({ name, zone, price }) => ({
      instanceType: name,
      availabilityZone: zone,
      productDescription: product,
      spotPrice: (price * SPOT_SHARE).toFixed(6),
      timestamp: timestamp(0),
    }));
    return { spotPriceHistorySet: { item }, nextToken: token };
  },
);
