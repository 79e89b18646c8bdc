import { action, integer, irrelevantFlag, list, text } from '../action.ts';
import type { Entry } from './activities.ts';
import { groupNamed } from './group-named.ts';

export const describeActivities = action(
  {
    AutoScalingGroupName: text.optional(),
    ActivityIds: list(text, 50),
    IncludeDeletedGroups: irrelevantFlag,
    IncludeManagedResources: irrelevantFlag,
    MaxRecords: integer(1, 100).default(100),
    NextToken: text.optional(),
  },
  ({ AutoScalingGroupName: name, ActivityIds: ids, MaxRecords, NextToken }, { cloud, activities, pager }) => {
    const entries = (name ? [groupNamed(cloud, name)] : cloud.groups())
      .flatMap((group) => activities.of(group.name))
      .filter(({ activity }) => ids.length === 0 || ids.includes(activity.ActivityId));
    const { items, token } = pager.page(entries, { listing: 'activities', keyOf, size: MaxRecords, token: NextToken });
    return { Activities: { member: items.map(({ activity }) => activity) }, NextToken: token };
  },
);

/** Activities in progress come first, and within each kind the newest. */
function keyOf({ serial, activity }: Entry): string {
  return `${activity.EndTime ? 1 : 0}/${Number.MAX_SAFE_INTEGER - serial}`;
}
