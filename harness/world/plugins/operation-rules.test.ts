import { describe, expect, test } from 'vitest';
import { readPlugin } from './read-plugin.ts';
import { selfCheck } from './self-check.ts';
import { altered, EXAMPLE } from './testing/example.ts';
import { withOperations } from './testing/with-operations.ts';

const example = (await readPlugin(EXAMPLE)).definition;

async function problemsOf(flaws = () => ({}), features = [...example.features, 'operations']) {
  const plugin = altered(example, (api, context) => withOperations(api, context, flaws(context.cloud)), { features });
  return Object.fromEntries(
    (await selfCheck(plugin)).flatMap(({ rule, problem }) => (problem ? [[rule, problem]] : [])),
  );
}

describe('the rule for operations', () => {
  test('holds for a sound plugin', async () => {
    expect(await problemsOf()).toEqual({});
  });

  test.concurrent.each([
    ['as succeeded, but it was running', () => ({ stateOf: () => 'succeeded' })],
    ['as succeeded, but it was failed', () => ({ stateOf: ({ endedAt }) => (endedAt ? 'succeeded' : 'running') })],
    ['is named operation.read', () => ({ poll: 'read' })],
    ['began no operation', (cloud) => ({ remove: (id) => ({ id: cloud.terminate(id, { decrement: true }) }) })],
    [
      'Make its changes inside cloud.operate',
      (cloud) => ({
        remove(id) {
          cloud.terminate(id, { decrement: true });
          return cloud.operate('delete', () => {});
        },
      }),
    ],
    [
      'a failed delete left 2 instances and the size 2',
      (cloud) => ({
        remove(id) {
          const operation = cloud.operate('delete', () => cloud.terminate(id, { decrement: false }));
          cloud.update('workers', { desired: 2 });
          return operation;
        },
      }),
    ],
    ['is a promise', (cloud) => ({ remove: () => cloud.operate('delete', async () => {}) })],
  ])('finds: %s', async (words, flaws) => {
    expect((await problemsOf(flaws)).operations).toContain(words);
  });

  test('wants the feature declared', async () => {
    expect(await problemsOf(undefined, example.features)).toMatchObject({
      remove: expect.stringContaining('has the feature operations'),
      operations: expect.stringContaining('if, and only if'),
    });
  });
});
