import { expect, test } from 'vitest';
import { changesBetween } from './changes.ts';

const paths = (before, after) => changesBetween(before, after).map(({ path }) => path);

test('a change has its path and both values', () => {
  expect(changesBetween({ spec: { replicas: 3, old: 'x' } }, { spec: { replicas: 0, paused: true } })).toEqual([
    { path: 'spec.replicas', before: 3, after: 0 },
    { path: 'spec.old', before: 'x', after: undefined },
    { path: 'spec.paused', before: undefined, after: true },
  ]);
});

test.each([
  ['zero values', {}, { spec: { a: 0, b: false, c: '', d: null, e: {}, f: [] } }],
  ['a null in a map', {}, { labels: { a: null } }],
  [
    'the spelling of a duration',
    { a: '10m', b: '90m', c: '96h', d: '120s' },
    { a: '10m0s', b: '1h30m0s', c: '5760m', d: '2m' },
  ],
  ['the order of named items', { list: [{ name: 'a' }, { name: 'b' }] }, { list: [{ name: 'b' }, { name: 'a' }] }],
  ['the version in which it is read', { apiVersion: 'v1' }, { apiVersion: 'v2' }],
  ...['resourceVersion', 'generation', 'managedFields', 'deletionTimestamp', 'deletionGracePeriodSeconds'].map(
    (field) => [`the server's ${field}`, {}, { metadata: { [field]: 1 } }],
  ),
])('%s is no change', (_title, before, after) => {
  expect(paths(before, after)).toEqual([]);
});

test.each([
  ...['labels', 'annotations', 'matchLabels', 'nodeSelector'].map((map) => [{}, { [map]: { a: '' } }, `${map}[a]`]),
  [{ labels: { a: '1m' } }, { labels: { a: '60s' } }, 'labels[a]'],
  [{}, { data: { 'a.b': 1 } }, 'data[a.b]'],
  [{}, { labels: { 'a].b': 'x' } }, 'labels[a%5D.b]'],
  [{ finalizers: ['a', 'b'] }, { finalizers: ['b'] }, 'finalizers[a]'],
  ...['uid', 'name', 'key', 'type'].map((key) => [
    { list: [{ [key]: 'a', n: 1 }] },
    { list: [{ [key]: 'a', n: 2 }] },
    'list[a].n',
  ]),
  [{ list: [{ n: 1 }] }, { list: [{ n: 2 }] }, 'list[0].n'],
  [
    {
      list: [
        { key: 'a', n: 1 },
        { key: 'a', n: 3 },
      ],
    },
    {
      list: [
        { key: 'a', n: 2 },
        { key: 'a', n: 3 },
      ],
    },
    'list[a].n',
  ],
  [{ list: ['a'] }, { list: ['a', 'a'] }, 'list[a#1]'],
  [{ wait: '10m' }, { wait: '10m1s' }, 'wait'],
  [{ wait: 'x1m' }, { wait: 'y1m' }, 'wait'],
  [{ wait: '1mx' }, { wait: '1my' }, 'wait'],
  [{}, { spec: { apiVersion: 'v2' } }, 'spec.apiVersion'],
  [{}, { metadata: { generationOf: 1 } }, 'metadata.generationOf'],
])('%j and %j differ in %s', (before, after, path) => {
  expect(paths(before, after)).toEqual([path]);
});
