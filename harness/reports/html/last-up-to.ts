/** The index of the last item whose key is at most `value`, or -1. The items must be sorted by that key. */
export function lastUpTo<T>(items: readonly T[], keyOf: (item: T) => number, value: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keyOf(items[middle] as T) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
