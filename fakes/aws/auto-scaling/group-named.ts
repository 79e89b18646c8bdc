import type { CloudControls, Group } from '../../cloud/cloud.ts';
import { invalid } from '../refusal.ts';

export function groupNamed(cloud: CloudControls, name: string): Group {
  return cloud.group(name) ?? invalid(`AutoScalingGroup name not found - AutoScalingGroup '${name}' not found`);
}
