import { z } from 'zod';
import { awsError } from '../../../fakes/aws/aws-error.ts';
import { createAws } from '../../../fakes/aws/create-aws.ts';
import { decodeQuery } from '../../../fakes/aws/decode-query.ts';
import type { Cloud } from '../../../fakes/cloud/cloud.ts';
import type { Naming, RequestName } from '../../gateway/call.ts';
import { fromCloud } from '../cloud-platform.ts';

const SECRET_KEY = 'scalesafe-dummy-secret-key';

export const aws = fromCloud({
  name: 'aws',
  features: ['targeted-delete', 'async-launch', 'scale-in-protection'],
  options: z.strictObject({ decrementsTerminating: z.boolean().optional() }),
  serve({ cloud, clock, random, options }) {
    const tagsOf = () => ({ 'k8s.io/cluster-autoscaler/enabled': 'true' });
    const fake = createAws({
      cloud,
      clock,
      random,
      tagsOf,
      decrementsTerminating: options.decrementsTerminating === true,
    });
    return {
      handlers: fake.handlers,
      name: ({ body, url }) => nameAction(cloud, body || url.search),
      identify: (instance) => ({ providerId: fake.providerId(instance) }),
      variables: (url) => ({
        AWS_ENDPOINT_URL: url,
        AWS_REGION: 'us-east-1',
        AWS_ACCESS_KEY_ID: 'scalesafe-dummy-key-id',
        AWS_SECRET_ACCESS_KEY: SECRET_KEY,
        AWS_EC2_METADATA_DISABLED: 'true',
      }),
      secrets: [SECRET_KEY],
      refuse: (status, { body }) => awsError(status, decodeQuery(body).action),
      page: fake.limitPages,
    };
  },
});

function nameAction(cloud: Cloud, form: string): Naming {
  const { action: summary, parameters } = decodeQuery(form);
  const instance = cloud.instance(`${parameters.InstanceId}`);
  const group = cloud.group(instance?.group ?? `${parameters.AutoScalingGroupName}`);
  const named = (...names: RequestName[]) => ({ names, summary, pool: group?.name, machine: instance?.name });
  switch (summary) {
    case 'DescribeAutoScalingGroups':
      return named('pool.read', 'machine.read', 'read');
    case 'DescribeAutoScalingInstances':
    case 'DescribeInstances':
      return named('machine.read', 'read');
    case 'SetDesiredCapacity':
    case 'UpdateAutoScalingGroup': {
      const change = Number(parameters.DesiredCapacity) - (group?.desired ?? Number.NaN);
      return named(
        ...(change ? [change > 0 ? ('pool.raise' as const) : ('pool.lower' as const)] : []),
        'pool.write',
        'write',
      );
    }
    case 'TerminateInstanceInAutoScalingGroup': {
      const lowers =
        parameters.ShouldDecrementDesiredCapacity === 'true' ? (['pool.lower', 'pool.write'] as const) : [];
      return named('machine.delete', 'machine.mark', ...lowers, 'machine.write', 'write');
    }
    case 'SetInstanceProtection':
      return named('machine.write', 'write');
    default:
      return named(/^(Describe|Get|List)/.test(summary) ? 'read' : 'write');
  }
}
