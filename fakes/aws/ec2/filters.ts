import { z } from 'zod';
import { list, text } from '../action.ts';
import { Unmodelled } from '../refusal.ts';

export const filters = list(z.strictObject({ Name: text, Value: list(z.string()) }));

type Tags = ReadonlyMap<string, string>;

/** For each filter that a listing knows, the values that an item has. `tags` stands for `tag-key` and `tag:<key>`. */
type Fields<Item> = { [name: string]: (item: Item) => string | undefined | readonly string[] };

/** An item passes if, for every filter, it has one of that filter's values. */
export function matching<Item>(
  wanted: z.output<typeof filters>,
  fields: Fields<Item>,
  tagsOf?: (item: Item) => Tags,
): (item: Item) => boolean {
  function readerOf(name: string): Fields<Item>[string] {
    if (Object.hasOwn(fields, name)) return fields[name] as Fields<Item>[string];
    if (tagsOf && name === 'tag-key') return (item) => [...tagsOf(item).keys()];
    if (tagsOf && name.startsWith('tag:')) return (item) => tagsOf(item).get(name.slice('tag:'.length));
    throw new Unmodelled(`filter ${name}`);
  }
  const tests = wanted.map(({ Name, Value: values }) => {
    if (values.some((value) => /[*?\\]/.test(value))) throw new Unmodelled('a wildcard in a filter');
    const read = readerOf(Name);
    return (item: Item) => [read(item) ?? []].flat().some((value) => values.includes(value));
  });
  return (item) => tests.every((test) => test(item));
}

export const tagSet = (tags: Tags) => ({ item: Array.from(tags, ([key, value]) => ({ key, value })) });
