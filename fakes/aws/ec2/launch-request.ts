import { IMAGE_ID, SECURITY_GROUP_ID } from '../defaults.ts';
import { INSTANCE_TYPES } from '../instance-types.ts';
import { Refusal, Unmodelled } from '../refusal.ts';
import type { LaunchRequest } from '../standalone/instances.ts';
import type { LaunchSettings, Region } from '../standalone/region.ts';
import { subnetIn } from '../zones.ts';
import { mustExist } from './describe-region.ts';

/** Beyond a run's limit on machines, so that one request cannot take all memory. */
export const LARGEST_LAUNCH = 10_000;

/** What a request says that takes the place of its launch template's settings. */
interface Overrides {
  InstanceType?: string;
  ImageId?: string;
  SubnetId?: string;
  AvailabilityZone?: string;
}

/** Puts a template and a request together, and refuses what refers to something that the account lacks. */
export function launchRequestOf(
  template: LaunchSettings,
  overrides: Overrides,
  own: Pick<LaunchRequest, 'spot' | 'tags' | 'clientToken'>,
  region: Region,
): LaunchRequest {
  const { InstanceType: type = template.type, ImageId: image = template.imageId } = overrides;
  const { securityGroupIds, instanceProfile, kubelet } = template;
  if (!type || !image) throw new Refusal('MissingParameter', 'The request must name an instance type and an image.');
  if (!INSTANCE_TYPES.some(({ name }) => name === type)) throw new Unmodelled(`instance type ${type}`);
  mustExist([image], [IMAGE_ID], 'InvalidAMIID.NotFound');
  mustExist(securityGroupIds, [SECURITY_GROUP_ID], 'InvalidGroup.NotFound');
  if (instanceProfile && !region.profiles.has(instanceProfile))
    throw new Refusal('InvalidParameterValue', `Invalid IAM Instance Profile name ${instanceProfile}`);
  const tags = new Map([...template.instanceTags, ...own.tags]);
  return { ...own, tags, type, zone: zoneFor(overrides, region.zones()), securityGroupIds, instanceProfile, kubelet };
}

function zoneFor({ SubnetId, AvailabilityZone }: Overrides, zones: readonly string[]): string {
  if (SubnetId) mustExist([SubnetId], zones.map(subnetIn), 'InvalidSubnetID.NotFound');
  const zone = zones.find((one) => subnetIn(one) === (SubnetId ?? subnetIn(one)) && one === (AvailabilityZone ?? one));
  if (zone) return zone;
  throw new Refusal('InvalidParameterValue', `The availability zone ${AvailabilityZone} has no such subnet.`);
}
