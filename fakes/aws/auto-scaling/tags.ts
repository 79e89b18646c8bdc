import { z } from 'zod';
import type { Account } from '../account.ts';
import { list, text } from '../action.ts';

export const filters = list(z.strictObject({ Name: text, Values: list(z.string()) }));

export type Filter = z.output<typeof filters>[number];
export type Tag = ReturnType<typeof tagsOn>[number];

export function tagsOn(group: string, { tagsOf }: Account) {
  return Object.entries(tagsOf(group)).map(([Key, Value]) => ({
    ResourceId: group,
    ResourceType: 'auto-scaling-group',
    Key,
    Value,
    PropagateAtLaunch: true,
  }));
}
