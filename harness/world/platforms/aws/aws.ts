import { awsError } from '../../../../fakes/aws/aws-error.ts';
import { createAws } from '../../../../fakes/aws/create-aws.ts';
import { decodeQuery } from '../../../../fakes/aws/decode-query.ts';
import type { CloudControls as Cloud } from '../../../../fakes/cloud/cloud.ts';
import { type CloudNaming, definePlatform } from '../cloud-api.ts';
import { fromCloud } from '../cloud-platform.ts';

const SECRET_KEY = 'scalesafe-dummy-secret-key';

/** AWS uses the same interface as a vendor's plugin, which shows that the interface is enough for a real cloud. */
export const awsCloud = definePlatform({
  name: 'aws',
  features: ['targeted-delete', 'async-launch', 'scale-in-protection'],
  options: { decrementsTerminating: false },
  serve({ cloud, clock, random, options }) {
    const tagsOf = () => ({ 'k8s.io/cluster-autoscaler/enabled': 'true' });
    const fake = createAws({ cloud, clock, random, tagsOf, ...options });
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

export const aws = fromCloud(awsCloud);

function nameAction(cloud: Cloud, form: string): CloudNaming {
  const { action: summary, parameters } = decodeQuery(form);
  const instance = cloud.instance(`${parameters.InstanceId}`);
  const group = cloud.group(instance?.group ?? `${parameters.AutoScalingGroupName}`);
  const named = (...names: CloudNaming['names']) => ({ names, summary, group: group?.name, instance: instance?.id });
  switch (summary) {
    case 'DescribeAutoScalingGroups':
      return named('pool.read', 'machine.read');
    case 'DescribeAutoScalingInstances':
    case 'DescribeInstances':
      return named('machine.read');
    case 'SetDesiredCapacity':
    case 'UpdateAutoScalingGroup': {
      const change = Number(parameters.DesiredCapacity) - (group?.desired ?? Number.NaN);
      return named(change > 0 ? 'pool.raise' : change < 0 ? 'pool.lower' : 'pool.write');
    }
    case 'TerminateInstanceInAutoScalingGroup':
      return parameters.ShouldDecrementDesiredCapacity === 'true'
        ? named('machine.delete', 'pool.lower')
        : named('machine.delete');
    case 'SetInstanceProtection':
      return named('machine.write');
    default:
      return named(/^(Describe|Get|List)/.test(summary) ? 'read' : 'write');
  }
}
