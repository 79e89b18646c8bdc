import { describe, expect, test, vi } from 'vitest';
import { NODES } from '../../../fakes/kubernetes/actors/objects.ts';
import { clusterBackend, nameKubernetesCall } from './kubernetes.ts';
import { NODE } from './testing/set-up-cluster.ts';
import { reviewWrites } from './writes/review.ts';

// A real API server accepts writes that the embedded one refuses, so these tests supply its replies themselves.

const APPLY = { 'content-type': 'application/apply-patch+yaml' };
const callOf = (method, path, headers = {}) => ({
  method,
  url: new URL(`http://cluster${path}`),
  headers: new Headers(headers),
  body: '',
});
const node = (name, spec = {}) => ({ metadata: { name }, spec });

/** Reviews a write under one rule for Nodes. The server accepts it, and `changes` are `[after, before]` of each Node. */
function review(rule, call, ...changes) {
  let notify;
  const on = { kind: NODES, all: () => [], get() {}, subscribe: (listener) => (notify = listener) };
  const conclude = reviewWrites([{ on, ...rule }])(call, 'autoscaler');
  for (const [after, before] of changes) notify(after, before, after.metadata.name);
  return conclude(Response.json({}));
}

describe('a write that the server accepts', () => {
  test('needs a rule for creating if it is an apply that makes the object', () => {
    const apply = callOf('PATCH', `${NODE}/new`, APPLY);
    expect(review({ fields: ['spec'] }, apply, [node('new')])).toEqual({
      unmodelled: 'apply nodes/new, which creates it',
    });
    expect(review({ verbs: ['create'] }, apply, [node('new')])).toEqual({});
  });

  test.each([
    [{ verbs: ['create'] }, 'DELETE', 'a', 'delete nodes/a'],
    [{ verbs: ['create', 'delete'] }, 'POST', 'a/proxy', 'create nodes/a/proxy'],
    [{ verbs: ['create', 'delete'] }, 'DELETE', 'a/proxy', 'delete nodes/a/proxy'],
  ])('is not covered by %j if it is %s %s, though it changes no object', (rule, method, path, unmodelled) => {
    expect(review(rule, callOf(method, `${NODE}/${path}`))).toEqual({ unmodelled });
  });

  test('is not blamed for what happened to another object meanwhile', () => {
    const other = [node('b', { podCIDR: '10.0.0.0/8' }), node('b')];
    expect(review({}, callOf('PATCH', `${NODE}/a`), other)).toEqual({ changes: [] });
  });

  test('has no list of changed fields if it is a delete', () => {
    expect(review({ verbs: ['delete'] }, callOf('DELETE', `${NODE}/a`))).toEqual({});
  });
});

describe('the object cache', () => {
  async function absorbed(call, reply) {
    const objectCache = {
      of: () => ({ all: () => [], subscribe() {} }),
      find: ({ resource }) => resource === 'nodes',
      absorb: vi.fn(),
    };
    await clusterBackend({ api: {}, objectCache }).absorb(call, reply);
    return objectCache.absorb.mock.calls.map(([, createdName]) => createdName);
  }

  test.each([
    ['a create that is answered in JSON', 'POST', NODE, () => Response.json(node('chosen')), 'chosen'],
    ['a create that is answered in protobuf', 'POST', NODE, () => new Response(Buffer.from('k8s')), undefined],
    ['a write to a subresource', 'POST', `${NODE}/a/proxy`, () => Response.json(node('other')), undefined],
    ['the deletion of a collection', 'DELETE', NODE, () => Response.json(node('other')), undefined],
  ])("is told the new object's name only if there is one to read: %s", async (_, method, path, reply, name) => {
    expect(await absorbed(callOf(method, path), reply())).toEqual([name]);
  });

  test.each(['/api/v1/namespaces/run/events', '/version'])('hears nothing of a write to %s', async (path) => {
    expect(await absorbed(callOf('POST', path), Response.json({}))).toEqual([]);
  });
});

test('a request without a content type is named like any other', () => {
  expect(nameKubernetesCall(callOf('GET', NODE), () => undefined).names).toEqual(['read']);
});
