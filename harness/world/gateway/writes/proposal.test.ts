import { expect, test } from 'vitest';
import { parseTarget } from '../../../../fakes/kubernetes/target.ts';
import { proposalOf } from './proposal.ts';

const metadata = { name: 'one', finalizers: ['a'] };
const current = { metadata, spec: { replicas: 3, paused: true } };
const withSpec = (spec) => ({ metadata, spec: { ...current.spec, ...spec } });

function propose(request, type, body, object) {
  const [method, path = ''] = request.split(' ');
  const url = new URL(`http://cluster/apis/example.com/v1/widgets${path}`);
  const headers = new Headers({ 'content-type': `application/${type}` });
  const call = { method, url, headers, body: typeof body === 'string' ? body : JSON.stringify(body) };
  return proposalOf(parseTarget(method, url), call, structuredClone(object));
}

test.each([
  ['PUT /one', 'json', { metadata, spec: { replicas: 2 } }, { metadata, spec: { replicas: 2 } }],
  ['PUT /one', 'yaml', 'metadata: { name: one }', { metadata: { name: 'one' } }],
  ['PATCH /one', 'merge-patch+json', { spec: { replicas: 2 } }, withSpec({ replicas: 2 })],
  [
    'PATCH /one',
    'merge-patch+json',
    { metadata: { finalizers: [] } },
    { ...current, metadata: { name: 'one', finalizers: [] } },
  ],
  [
    'PATCH /one',
    'strategic-merge-patch+json',
    { spec: { $patch: 'replace', replicas: 2 } },
    { metadata, spec: { replicas: 2 } },
  ],
  ['PATCH /one', 'json-patch+json', [{ op: 'replace', path: '/spec/replicas', value: 2 }], withSpec({ replicas: 2 })],
  ['PATCH /one', 'json-patch+json', [{ op: 'replace', path: '/spec/1st', value: 2 }], withSpec({ '1st': 2 })],
  ['PATCH /one', 'json-patch+json', [{ op: 'remove', path: '/spec/paused' }], withSpec({ paused: undefined })],
  [
    'PATCH /one',
    'json-patch+json',
    [{ op: 'replace', path: '/metadata/finalizers/0', value: 'b' }],
    { ...current, metadata: { name: 'one', finalizers: ['b'] } },
  ],
  ['PATCH /one', 'apply-patch+yaml', 'spec: { replicas: 2 }', withSpec({ replicas: 2 })],
  ['PUT /one/scale', 'json', { metadata: { name: 'one' }, spec: { replicas: 2 } }, withSpec({ replicas: 2 })],
  ['PUT /one/scale', 'json', { metadata: { name: 'one' }, spec: {} }, withSpec({ replicas: 0 })],
  ['PATCH /one/scale', 'merge-patch+json', {}, current],
  [
    'PATCH /one/scale',
    'json-patch+json',
    [
      { op: 'test', path: '/metadata/name', value: 'one' },
      { op: 'replace', path: '/spec/replicas', value: 4 },
    ],
    withSpec({ replicas: 4 }),
  ],
  ['PATCH /one', 'json-patch+json', [{ op: 'test', path: '/spec/replicas', value: 9 }], undefined],
  ['PATCH /one', 'json-patch+json', [{ op: 'remove', path: '/spec/absent' }], undefined],
  ['PATCH /one', 'merge-patch+json', 'not JSON', undefined],
  ['PUT /one/scale', 'json', 'not JSON', undefined],
  ['PUT /one', 'json', { metadata: 'one' }, undefined],
  ['PUT /one/status', 'json', current, undefined],
  ['DELETE /one', 'json', current, undefined],
])('%s in %s with %j', (request, type, body, expected) => {
  expect(propose(request, type, body, current)).toEqual(expected);
});

test.each([
  ['POST', 'json', current],
  ['PATCH /one', 'apply-patch+yaml', current],
  ['PATCH /one/scale', 'apply-patch+yaml', undefined],
  ['PATCH /one', 'merge-patch+json', undefined],
  ['PUT /one', 'json', undefined],
])('only a create or an apply makes an object that is missing: %s in %s', (request, type, expected) => {
  expect(propose(request, type, current, undefined)).toEqual(expected);
});

test('an apply removes what its manager alone applied before and now leaves out', () => {
  const owns = (manager, operation, ...keys) => ({
    manager,
    operation,
    fieldsV1: { 'f:spec': Object.fromEntries(keys.map((key) => [`f:${key}`, {}])) },
  });
  const managedFields = [
    owns('me', 'Apply', 'mine', 'shared', 'kept'),
    owns('me', 'Update', 'updated'),
    owns('other', 'Apply', 'shared', 'theirs'),
  ];
  const object = {
    metadata: { name: 'one', managedFields },
    spec: { mine: 1, shared: 1, kept: 1, updated: 1, theirs: 1 },
  };
  const specAfter = (type) => propose('PATCH /one?fieldManager=me', type, { spec: { kept: 2 } }, object).spec;
  expect(specAfter('apply-patch+yaml')).toEqual({ shared: 1, kept: 2, updated: 1, theirs: 1 });
  expect(specAfter('merge-patch+json')).toEqual({ ...object.spec, kept: 2 });
});
