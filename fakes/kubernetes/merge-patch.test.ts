import { expect, test } from 'vitest';
import { mergePatch } from './merge-patch.ts';

test('merges objects, replaces lists and removes nulls, without touching the target', () => {
  const target = { a: { b: 1, c: 2 }, list: [1, 2], text: 'x' };
  const before = structuredClone(target);
  const patched = mergePatch(target, { a: { b: null, d: { e: null } }, list: [3], text: { f: 1 } });
  expect(patched).toEqual({ a: { c: 2, d: {} }, list: [3], text: { f: 1 } });
  expect(target).toEqual(before);
});

test('treats the names of JavaScript internals as ordinary keys', () => {
  const labels = { prototype: 'a', constructor: 'b', tier: 'web' };
  expect(mergePatch({}, { labels })).toEqual({ labels });
});
