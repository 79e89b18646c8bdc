import type { State } from './state.ts';

/** Enough for every page of the largest fleet, and few enough to bound the memory of a client that varies its query. */
const MOST_PAGES = 500;

const caches = new WeakMap<State, { revision: number; pages: Map<string, string> }>();

/**
 * The text of a list, which is made only once between two writes. A controller that polls mostly gets what it got
 * before, and in a large cluster each page is half a megabyte.
 */
export function cachedList(state: State, path: string, encode: () => string): string {
  let cache = caches.get(state);
  if (cache?.revision !== state.revision) {
    cache = { revision: state.revision, pages: new Map() };
    caches.set(state, cache);
  }
  const text = cache.pages.get(path) ?? encode();
  if (cache.pages.size < MOST_PAGES) cache.pages.set(path, text);
  return text;
}
