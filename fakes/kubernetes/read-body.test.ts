import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PROTOBUF } from './protobuf/decode-protobuf.ts';
import { messageOfKind } from './protobuf/schema.ts';
import { envelope, field } from './protobuf/testing/encode.ts';
import { readBody } from './read-body.ts';
import { BUILT_IN } from './server/kinds/built-in.ts';
import { Failure } from './server/status.ts';

const read = (...object) => readBody(envelope(...object), PROTOBUF);

function failureOf(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
}

test.each([
  ['application/json; charset=utf-8', '{"a":[1]}'],
  [undefined, '{"a":[1]}'],
  ['application/merge-patch+json', '{"a":[1]}'],
  ['application/yaml', 'a: [1]'],
  ['application/apply-patch+yaml', 'a:\n- 1'],
])('reads %s', (type, text) => {
  expect(readBody(Buffer.from(text), type)).toEqual({ a: [1] });
  expect(readBody(Buffer.alloc(0), type)).toBeUndefined();
});

test('refuses YAML that refers to itself', () => {
  expect(failureOf(() => readBody(Buffer.from('&a [*a]'), 'application/yaml')).status).toBe(400);
});

test('keeps a zero that Go sends on purpose, and drops one that it sends for an unset field', () => {
  expect(read('apps/v1', 'DeleteOptions', field(1, 0), field(3, 0))).toMatchObject({
    gracePeriodSeconds: 0,
    orphanDependents: false,
  });
  const node = read('v1', 'Node', field(1, field(2, ''), field(8, '')), field(2, field(4, 0), field(99, '')));
  expect(node).toEqual({ apiVersion: 'v1', kind: 'Node', metadata: {}, spec: {} });
});

test('reads negative and packed integers, and merges a message that comes twice', () => {
  const groups = field(14, field(4, Buffer.of(1, 2)), field(4, 3));
  expect(read('v1', 'Pod', field(2, field(25, -10)), field(2, groups)).spec).toEqual({
    priority: -10,
    securityContext: { supplementalGroups: [1, 2, 3] },
  });
});

test.each([
  ['field 99 of Node.spec.taints', ['v1', 'Node', field(2, field(5, field(99, 'x')))]],
  ['field 99 of DeleteOptions', ['v1', 'DeleteOptions', field(99, 1)]],
  ['Ingress of networking.k8s.io/v1', ['networking.k8s.io/v1', 'Ingress']],
  ['Node of example.com/v1', ['example.com/v1', 'Node']],
  ['an integer beyond 2^53 at Node.metadata.generation', ['v1', 'Node', field(1, field(7, 2 ** 60))]],
])('names %s as unmodelled, and does not drop it', (what, object) => {
  expect(failureOf(() => read(...object))).toMatchObject({ status: 415, unmodelled: `${what} in protobuf` });
});

test('reads every kind that is served, except definitions and devices', () => {
  const unread = BUILT_IN.filter(({ apiVersion, kind }) => failureOf(() => read(apiVersion, kind)));
  expect(new Set(unread.map(({ group }) => group))).toEqual(new Set(['apiextensions.k8s.io', 'resource.k8s.io']));
});

test('refuses a truncated body, and throws nothing but a Failure for a corrupt one', () => {
  const whole = envelope('v1', 'Node', field(1, field(1, 'name'), field(8, field(1, 5))), field(2, field(4, 1)));
  expect(failureOf(() => readBody(whole.subarray(0, -1), PROTOBUF)).status).toBe(400);
  const corrupt = fc.property(fc.nat(whole.length - 1), fc.nat(255), (at, byte) => {
    const failure = failureOf(() => readBody(Uint8Array.from(whole).fill(byte, at, at + 1), PROTOBUF));
    return failure === undefined || failure instanceof Failure;
  });
  fc.assert(corrupt, { seed: 1, numRuns: 500 });
});

// The Go module k8s.io/api keeps, for each kind, one object with every field set, in both encodings.
const fixtures = process.env.SCALESAFE_K8S_API_TESTDATA;

test.skipIf(!fixtures)('reads every field of the objects in SCALESAFE_K8S_API_TESTDATA as Go does', () => {
  const compared = [];
  for (const file of readdirSync(fixtures).filter((name) => /^\w+(\.\w+)*\.[A-Z]\w+\.json$/.test(name))) {
    const expected = JSON.parse(readFileSync(join(fixtures, file), 'utf8'));
    if (!messageOfKind(expected.apiVersion, expected.kind)) continue;
    expect(readBody(readFileSync(join(fixtures, file.replace(/json$/, 'pb'))), PROTOBUF), file).toEqual(expected);
    compared.push(file);
  }
  expect(compared.length).toBeGreaterThan(30);
});
