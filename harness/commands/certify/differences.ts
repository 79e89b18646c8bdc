const isMap = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
const show = (value: unknown) => (value === undefined ? 'nothing' : JSON.stringify(value).slice(0, 200));

/** Lists the differences between what a report claims and what its evidence gives. List items are matched by name. */
export function differences(claimed: unknown, derived: unknown, path: string): string[] {
  if (!isMap(claimed) || !isMap(derived) || Array.isArray(claimed) !== Array.isArray(derived)) {
    return claimed === derived ? [] : [`${path}: it says ${show(claimed)}, but the evidence gives ${show(derived)}.`];
  }
  const own = (map: Record<string, unknown>, key: string) => (Object.hasOwn(map, key) ? map[key] : undefined);
  return [...new Set([...Object.keys(derived), ...Object.keys(claimed)])].flatMap((key) => {
    const item = own(derived, key);
    const step = Array.isArray(derived) ? `[${(isMap(item) && item.name) || key}]` : `.${key}`;
    return differences(own(claimed, key), item, path + step);
  });
}
