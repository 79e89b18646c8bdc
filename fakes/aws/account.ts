import type { CloudControls } from '../cloud/cloud.ts';
import type { Activities } from './auto-scaling/activities.ts';
import type { Pager } from './pager.ts';

export const ACCOUNT_ID = '123456789012';
export const REGION = 'us-east-1';
export const ZONE = `${REGION}a`;
export const INSTANCE_TYPE = 'm5.xlarge';
export const IMAGE_ID = 'ami-00000000000000001';

/** All that an action can see and change. */
export interface Account {
  cloud: CloudControls;
  activities: Activities;
  pager: Pager;
  tagsOf(group: string): Record<string, string>;
  decrementsTerminating: boolean;
}

/** With milliseconds: cluster-autoscaler ignores a failed launch that seems older than its own write. */
export const timestamp = (time: number) => new Date(time).toISOString();
