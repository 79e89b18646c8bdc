import { z } from 'zod';
import type { Group } from '../../cloud/cloud.ts';
import type { Account } from '../account.ts';
import { action, flag, list, text } from '../action.ts';
import { invalid, Refusal } from '../refusal.ts';
import { groupToChange } from './group-named.ts';

export const filters = list(z.strictObject({ Name: text, Values: list(z.string()) }));

export type Filter = z.output<typeof filters>[number];
export type Tag = ReturnType<typeof tagsOn>[number];

const MAX_TAGS = 50;

export function tagsOn({ name, tags }: Group, { launches }: Account) {
  return Object.entries(tags).map(([Key, Value]) => ({
    ResourceId: name,
    ResourceType: 'auto-scaling-group',
    Key,
    Value,
    PropagateAtLaunch: launches.propagates(name, Key),
  }));
}

const tag = z.strictObject({
  ResourceId: text,
  ResourceType: z.literal('auto-scaling-group'),
  Key: text.max(128).refine((key) => !key.startsWith('aws:'), 'Member must not start with aws:'),
  Value: z.string().max(256).optional(),
  PropagateAtLaunch: flag.optional(),
});

/** Applies `edit` for each tag. Nothing is stored until the whole request has been found valid. */
function retag<T extends z.output<typeof tag>>(
  tags: T[],
  { cloud, launches }: Account,
  edit: (own: Map<string, string>, tag: T) => void,
) {
  if (tags.length === 0) invalid('Tags must hold at least one tag.');
  const edited = new Map<string, Map<string, string>>();
  for (const one of tags) {
    const own = edited.get(one.ResourceId) ?? new Map(Object.entries(groupToChange(cloud, one.ResourceId).tags));
    edited.set(one.ResourceId, own);
    const [before, value] = [own.size, own.get(one.Key)];
    edit(own, one);
    const propagates = launches.propagates(one.ResourceId, one.Key);
    if (own.get(one.Key) !== value || (one.PropagateAtLaunch ?? propagates) !== propagates) {
      launches.refuseIfGiven(one.ResourceId, one.Key);
    }
    if (own.size > Math.max(before, MAX_TAGS))
      throw new Refusal('LimitExceeded', `A group has up to ${MAX_TAGS} tags.`);
  }
  for (const [name, own] of edited) cloud.update(name, { tags: Object.fromEntries(own) });
}

export const createOrUpdateTags = action(
  { Tags: list(tag.extend({ PropagateAtLaunch: flag })) },
  ({ Tags }, account) => {
    retag(Tags, account, (own, { Key, Value = '' }) => own.set(Key, Value));
    for (const one of Tags) account.launches.setPropagation(one.ResourceId, one.Key, one.PropagateAtLaunch);
  },
);

export const deleteTags = action({ Tags: list(tag) }, ({ Tags }, account) => {
  retag(Tags, account, (own, { Key, Value = own.get(Key) }) => Value === own.get(Key) && own.delete(Key));
});
