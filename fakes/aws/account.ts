import type { CloudControls } from '../cloud/cloud.ts';
import type { Activities } from './auto-scaling/activities.ts';
import type { Pager } from './pager.ts';

/** All that an action can see and change. */
export interface Account {
  cloud: CloudControls;
  activities: Activities;
  pager: Pager;
  tagsOf(group: string): Record<string, string>;
  decrementsTerminating: boolean;
}
