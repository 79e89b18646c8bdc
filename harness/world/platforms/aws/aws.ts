import { createAws } from '../../../../fakes/aws/create-aws.ts';
import { REGION } from '../../../../fakes/aws/defaults.ts';
import { instanceTypeOf } from '../../../../fakes/aws/instance-types.ts';
import { zoneOf } from '../../../../fakes/aws/zones.ts';
import type { Group } from '../../../../fakes/cloud/cloud.ts';
import type { BuiltInCloud } from '../built-in-cloud.ts';
import { fromCloud } from '../cloud-platform.ts';
import { awsEndpoint } from './endpoint.ts';
import { groupTraits, whyNoSuchGroup } from './group-traits.ts';
import { nameAction } from './name-action.ts';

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
      ...awsEndpoint(fake),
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
      readFrom: fake.readFrom,
    };
  },
};

export const aws = fromCloud(awsCloud);
