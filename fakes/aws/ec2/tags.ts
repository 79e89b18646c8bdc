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

/** The tags that a request gives to what it creates. The fake has no volumes or interfaces to put theirs on. */
export const tagSpecifications = list(z.strictObject({ ResourceType: text, Tag: list(tag, 50) }));

export const tagsFor = (resourceType: string, specifications: z.output<typeof tagSpecifications>) =>
  new Map(
    specifications
      .flatMap(({ ResourceType, Tag }) => (ResourceType === resourceType ? Tag : []))
      .map(({ Key, Value = '' }) => [Key, Value]),
  );

type Input = z.output<z.ZodObject<typeof parameters>>;

/** Applies `edit` to the tags of each instance. Nothing is stored until the whole request has been found valid. */
function retag({ ResourceId, DryRun }: Input, account: Account, edit: (tags: Map<string, string>) => void) {
  if (ResourceId.some((id) => !id.startsWith('i-'))) throw new Unmodelled('a resource that is not an instance');
  const { cloud, launches, region } = account;
  const edited = (old: ReadonlyMap<string, string>) => {
    const tags = new Map(old);
    edit(tags);
    return tags;
  };
  const effects = required('ResourceId', ResourceId).map((id) => {
    const standalone = region?.instances.get(id);
    if (standalone) {
      const tags = edited(standalone.tags);
      return () => region?.instances.retag(id, tags);
    }
    const instance = instanceWith(cloud, id);
    const launch = launches.of(instance);
    const tags = edited(launch.tags);
    for (const [key, value] of launch.tags) if (tags.get(key) !== value) launches.refuseIfGiven(instance.group, key);
    return () => Object.assign(launch, { tags });
  });
  endDryRun(DryRun);
  for (const effect of effects) effect();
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
