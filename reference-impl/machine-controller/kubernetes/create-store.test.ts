import { expect, test } from 'vitest';
import { createStore } from './create-store.ts';

const object = (uid, version) => ({ metadata: { uid, resourceVersion: `${version}` } });
const list = (version, ...items) => ({ metadata: { resourceVersion: `${version}` }, items });

test('shows a write until the watch has caught up with it', () => {
  let cache = list(9, object('a', 9));
  const store = createStore(() => cache);
  store.written(object('a', 11));
  store.written(object('b', 12));
  cache = list(10, object('a', 10));
  expect(store.items()).toEqual([object('a', 11), object('b', 12)]);
  cache = list(13, object('a', 11));
  expect(store.items()).toEqual([object('a', 11)]);
});

test('a late watch does not undo a fresh list or a deletion', () => {
  let cache = list(1, object('a', 1));
  const store = createStore(() => cache);
  store.listed(list(5, object('a', 4), object('b', 5)));
  store.gone(object('b', 5));
  cache = list(3, object('a', 3));
  expect(store.items()).toEqual([object('a', 4)]);
  cache = list(6, object('a', 6), object('b', 5));
  expect(store.items()).toEqual([object('a', 6)]);
});

test('is synced from the first list on, also while it lists again', () => {
  let cache;
  const store = createStore(() => cache);
  expect(store.synced()).toBe(false);
  cache = list(1);
  expect(store.synced()).toBe(true);
  cache = undefined;
  expect(store.synced()).toBe(true);
});
