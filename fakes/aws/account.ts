import type { Cloud } from '../cloud/cloud.ts';
import type { Activities } from './auto-scaling/activities.ts';
import type { Launches } from './launches.ts';
import type { Pager } from './pager.ts';
import type { Region } from './standalone/region.ts';

/** All that an action can see and change. */
export interface Account {
  cloud: Cloud;
  activities: Activities;
  launches: Launches;
  pager: Pager;
  decrementsTerminating: boolean;
  /** Absent if no instance can be launched outside a group. */
  region?: Region;
}
