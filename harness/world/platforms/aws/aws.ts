import { awsError } from '../../../../fakes/aws/aws-error.ts';
import { createAws } from '../../../../fakes/aws/create-aws.ts';
import { decodeQuery } from '../../../../fakes/aws/decode-query.ts';
import { REGION } from '../../../../fakes/aws/defaults.ts';
import { instanceTypeOf } from '../../../../fakes/aws/instance-types.ts';
import { zoneOf } from '../../../../fakes/aws/zones.ts';
import type { Group } from '../../../../fakes/cloud/cloud.ts';
import type { BuiltInCloud } from '../built-in-cloud.ts';
import { fromCloud } from '../cloud-platform.ts';
import { CLUSTER_NAME, groupTraits, whyNoSuchGroup } from './group-traits.ts';
import { nameAction } from './name-action.ts';

const SECRET_KEY = 'scalesafe-dummy-secret-key';

/** The lists that tell a controller what the fleet is. A short page of any other proves nothing about its paging. */
const FLEET_LISTS: Record<string, string> = {
  groups: 'DescribeAutoScalingGroups',
  instances: 'DescribeAutoScalingInstances',
  tags: 'DescribeTags',
  'ec2:instances': 'DescribeInstances',
};

export const awsCloud: BuiltInCloud<{ decrementsTerminating: boolean }> = {
  name: 'aws',
  features: [
    'targeted-delete',
    'async-launch',
    'scale-in-protection',
    'scale-from-zero',
    'group-tags',
    'zone-rebalancing',
    'suspended-processes',
    'termination-hooks',
    'lagging-reads',
  ],
  options: { decrementsTerminating: false },
  boundsMoveSize: true,
  whyNotBuild: whyNoSuchGroup,
  traitsOf: groupTraits,
  serve({ cloud, clock, random, options }) {
    const fake = createAws({ cloud, clock, random, ...options });
    return {
      handlers: fake.handlers,
      name: ({ body, url }) => nameAction(cloud, body || url.search),
      identify: (instance) => ({
        providerId: fake.providerId(instance),
        labels: {
          'node.kubernetes.io/instance-type': instanceTypeOf((cloud.group(instance.group) as Group).template).name,
          'topology.kubernetes.io/region': REGION,
          'topology.kubernetes.io/zone': zoneOf(instance),
        },
      }),
      variables: (url) => ({
        AWS_ENDPOINT_URL: url,
        AWS_REGION: REGION,
        // boto3 reads only this one.
        AWS_DEFAULT_REGION: REGION,
        AWS_ACCESS_KEY_ID: 'scalesafe-dummy-key-id',
        AWS_SECRET_ACCESS_KEY: SECRET_KEY,
        AWS_EC2_METADATA_DISABLED: 'true',
        CLUSTER_NAME,
      }),
      secrets: [SECRET_KEY],
      refuse: (status, { body }) => awsError(status, decodeQuery(body).version),
      page: (size, onCut) => fake.limitPages(size, (listing) => FLEET_LISTS[listing] && onCut?.(FLEET_LISTS[listing])),
      readFrom: fake.readFrom,
    };
  },
};

export const aws = fromCloud(awsCloud);
