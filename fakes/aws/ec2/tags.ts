import { z } from 'zod';
import type { Account } from '../account.ts';
import { action, list, text } from '../action.ts';
import { Unmodelled } from '../refusal.ts';
import { dryRun, endDryRun, required } from './checks.ts';
import { instanceWith } from './instance-state.ts';

const isReserved = (key: string) => key.startsWith('aws:');

const tag = z.strictObject({
  Key: text.max(128).refine((key) => !isReserved(key), 'Tag keys starting with aws: are reserved'),
  Value: z.string().max(256).optional(),
});
const parameters = { ResourceId: list(text, 1000), Tag: list(tag, 50), DryRun: dryRun };

type Input = z.output<z.ZodObject<typeof parameters>>;

/** Applies `edit` to the tags of each instance. Nothing is stored until the whole request has been found valid. */
function retag({ ResourceId, DryRun }: Input, { cloud, launches }: Account, edit: (tags: Map<string, string>) => void) {
  if (ResourceId.some((id) => !id.startsWith('i-'))) throw new Unmodelled('a resource that is not an instance');
  const edits = required('ResourceId', ResourceId).map((id) => {
    const instance = instanceWith(cloud, id);
    const launch = launches.of(instance);
    const tags = new Map(launch.tags);
    edit(tags);
    for (const [key, value] of launch.tags) if (tags.get(key) !== value) launches.refuseIfGiven(instance.group, key);
    return { launch, tags };
  });
  endDryRun(DryRun);
  for (const { launch, tags } of edits) launch.tags = tags;
  return { return: true };
}

export const createTags = action(parameters, (input, account) =>
  retag(input, account, (tags) => {
    for (const { Key, Value = '' } of required('Tag', input.Tag)) tags.set(Key, Value);
  }),
);

/** A tag without a value is deleted whatever its value. With no tag named, all but AWS's own are. */
export const deleteTags = action(parameters, (input, account) =>
  retag(input, account, (tags) => {
    for (const [key, value] of tags) {
      const isNamed = input.Tag.some(({ Key, Value = value }) => Key === key && Value === value);
      if (input.Tag.length > 0 ? isNamed : !isReserved(key)) tags.delete(key);
    }
  }),
);
