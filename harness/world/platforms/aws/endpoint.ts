import { decodeRequest } from '../../../../fakes/aws/answer.ts';
import { awsError } from '../../../../fakes/aws/aws-error.ts';
import type { createAws } from '../../../../fakes/aws/create-aws.ts';
import { CLUSTER_NAME, REGION } from '../../../../fakes/aws/defaults.ts';
import type { BuiltInApi } from '../built-in-cloud.ts';

const SECRET_KEY = 'scalesafe-dummy-secret-key';

/** The lists that tell a controller what the fleet is. A short page of any other proves nothing about its paging. */
const FLEET_LISTS: Record<string, string> = {
  groups: 'DescribeAutoScalingGroups',
  instances: 'DescribeAutoScalingInstances',
  tags: 'DescribeTags',
  'ec2:instances': 'DescribeInstances',
};

/** What every platform on AWS has in common: how a controller reaches the fake, and how the fake fails and pages. */
export function awsEndpoint(
  fake: ReturnType<typeof createAws>,
): Pick<BuiltInApi, 'answer' | 'variables' | 'secrets' | 'refuse' | 'page'> {
  return {
    answer: fake.answer,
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
    refuse: (status, call) => awsError(status, decodeRequest(call).protocol),
    page: (size, onCut) => fake.limitPages(size, (listing) => FLEET_LISTS[listing] && onCut?.(FLEET_LISTS[listing])),
  };
}
