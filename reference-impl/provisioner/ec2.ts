import { connectQuery } from '../autoscaler/aws/query.ts';
import type { Environment } from '../environment.ts';
import { type Claim, POOL_LABEL, STARTUP_TAINT } from './objects.ts';

const CLAIM_TAG = 'scalesafe.dev/claim-uid';
const TEMPLATE = 'reference-provisioner';
/** The image of the fake cloud. Its kubelet takes flags from the user data. */
const IMAGE = 'ami-00000000000000001';

export interface Instance {
  id: string;
  providerId: string;
  pool: string;
  /** The UID of the claim that it was launched for. The tag is set by the launch itself, so it is never missing. */
  claimUid?: string;
  launchedAt: number;
  state: 'alive' | 'shutting-down' | 'terminated';
}

export type Ec2 = ReturnType<typeof connectEc2>;

type Items<T> = { item?: T[] } | undefined;
interface InstanceXml {
  instanceId: string;
  launchTime: string;
  instanceState: { name: string };
  placement: { availabilityZone: string };
  tagSet: Items<{ key: string; value: string }>;
}
interface FleetXml {
  fleetInstanceSet: Items<{
    instanceIds: Items<string>;
    launchTemplateAndOverrides: { overrides: { availabilityZone: string } };
  }>;
}

const providerIdOf = (zone: string, id: string) => `aws:///${zone}/${id}`;

function parseInstance({
  instanceId: id,
  instanceState: { name },
  launchTime,
  placement,
  tagSet,
}: InstanceXml): Instance {
  const tags = Object.fromEntries((tagSet?.item ?? []).map(({ key, value }) => [key, value]));
  return {
    id,
    providerId: providerIdOf(placement.availabilityZone, id),
    pool: tags[POOL_LABEL] ?? '',
    claimUid: tags[CLAIM_TAG],
    launchedAt: Date.parse(launchTime),
    state: name === 'shutting-down' || name === 'terminated' ? name : 'alive',
  };
}

export function connectEc2(environment: Environment) {
  const call = connectQuery(environment, 'ec2', '2016-11-15', 'item');
  let hasTemplate = false;

  async function ensureTemplate() {
    if (hasTemplate) return;
    await call('CreateLaunchTemplate', {
      LaunchTemplateName: TEMPLATE,
      'LaunchTemplateData.ImageId': IMAGE,
      'LaunchTemplateData.UserData': btoa(`--register-with-taints=${STARTUP_TAINT}:NoExecute`),
    }).catch((error) => {
      if (!`${error}`.includes('AlreadyExists')) throw error;
    });
    hasTemplate = true;
  }

  return {
    /** Every page, or an error. The list may lag, so an instance that is missing from it may well exist. */
    async listInstances(): Promise<Instance[]> {
      const instances: Instance[] = [];
      let NextToken: string | undefined;
      do {
        const page = await call<{ reservationSet: Items<{ instancesSet: Items<InstanceXml> }>; nextToken?: string }>(
          'DescribeInstances',
          { 'Filter.1.Name': 'tag-key', 'Filter.1.Value.1': POOL_LABEL, ...(NextToken && { NextToken }) },
        );
        for (const { instancesSet } of page.reservationSet?.item ?? [])
          instances.push(...(instancesSet?.item ?? []).map(parseInstance));
        NextToken = page.nextToken;
      } while (NextToken);
      return instances;
    },

    /**
     * Returns the instance's provider id, or nothing if the cloud has no capacity. EC2 answers a repeated token with its
     * first answer, provided that the rest of the request is the same too. So all of it comes from the claim.
     */
    async launch({ uid, pool, offerings }: Claim, token: string): Promise<string | undefined> {
      await ensureTemplate();
      const config = 'LaunchTemplateConfigs.1';
      const overrides = offerings.flatMap(({ instanceType, zone }, index) => [
        [`${config}.Overrides.${index + 1}.InstanceType`, instanceType],
        [`${config}.Overrides.${index + 1}.AvailabilityZone`, zone],
      ]);
      const { fleetInstanceSet } = await call<FleetXml>('CreateFleet', {
        Type: 'instant',
        ClientToken: token,
        [`${config}.LaunchTemplateSpecification.LaunchTemplateName`]: TEMPLATE,
        [`${config}.LaunchTemplateSpecification.Version`]: '$Latest',
        ...Object.fromEntries(overrides),
        'TargetCapacitySpecification.TotalTargetCapacity': '1',
        'TargetCapacitySpecification.DefaultTargetCapacityType': 'on-demand',
        'TagSpecification.1.ResourceType': 'instance',
        'TagSpecification.1.Tag.1.Key': POOL_LABEL,
        'TagSpecification.1.Tag.1.Value': pool,
        'TagSpecification.1.Tag.2.Key': CLAIM_TAG,
        'TagSpecification.1.Tag.2.Value': uid,
      });
      const [launched] = fleetInstanceSet?.item ?? [];
      const [id] = launched?.instanceIds?.item ?? [];
      return launched && id && providerIdOf(launched.launchTemplateAndOverrides.overrides.availabilityZone, id);
    },

    terminate: (providerId: string) =>
      call<void>('TerminateInstances', { 'InstanceId.1': `${providerId.split('/').at(-1)}` }),
  };
}
