import { action, integer, irrelevantFlag, text } from '../action.ts';
import { invalid } from '../refusal.ts';
import { type Filter, filters, type Tag, tagsOn } from './tags.ts';

const FIELDS = new Map<string, keyof Tag>([
  ['auto-scaling-group', 'ResourceId'],
  ['key', 'Key'],
  ['value', 'Value'],
  ['propagate-at-launch', 'PropagateAtLaunch'],
]);

export const describeTags = action(
  {
    Filters: filters,
    IncludeManagedResources: irrelevantFlag,
    MaxRecords: integer(1, 100).default(50),
    NextToken: text.optional(),
  },
  ({ Filters, MaxRecords, NextToken }, account) => {
    const tests = Filters.map(testOf);
    const tags = account.cloud
      .groups()
      .flatMap((group) => tagsOn(group, account))
      .filter((tag) => tests.every((test) => test(tag)));
    const { items, token } = account.pager.page(tags, {
      listing: 'tags',
      keyOf: ({ ResourceId, Key }) => JSON.stringify([ResourceId, Key]),
      size: MaxRecords,
      token: NextToken,
    });
    return { Tags: { member: items }, NextToken: token };
  },
);

function testOf({ Name, Values }: Filter): (tag: Tag) => boolean {
  const field =
    FIELDS.get(Name) ??
    invalid(`Filter type ${Name} is not correct. Allowed Filter types are: ${[...FIELDS.keys()].join(' ')}`);
  return (tag) => Values.length === 0 || Values.includes(String(tag[field]));
}
