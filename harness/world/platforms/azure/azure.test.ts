import { describe, expect, test } from 'vitest';
import { SCALE_SETS, TOKEN } from '../../../../fakes/azure/account.ts';
import { setUpCloud } from '../../../../fakes/cloud/testing/set-up-cloud.ts';
import { POLL, play, SERVER, scripted } from '../../../dev/testing/documents.ts';
import { run } from '../../../index.ts';
import { selfCheck } from '../../plugins/self-check.ts';
import { altered } from '../../plugins/testing/example.ts';
import { answer } from '../cloud-platform.ts';
import { azureDefinition } from './azure.ts';

const platform = 'azure';

test('Azure keeps every rule of the plugin interface', async () => {
  const findings = await selfCheck(altered(azureDefinition));
  expect(findings.filter(({ problem }) => problem)).toEqual([]);
  expect(findings.map(({ rule }) => rule)).toContain('operations');
});

describe('the journal', () => {
  test('links all that an operation does to the request that began it, even after a stall', async () => {
    const steps = [{ stall: { stage: 'terminate' } }, { await: { held: 'stall' } }, { machine: { finish: 'idle' } }];
    const { verdict, all } = await play({ steps }, { platform });
    const { seq } = all('request').find(({ request }) => request.names.includes('machine.delete'));
    const types = ['operation.started', 'machine.deleting', 'pool.resized', 'machine.gone', 'operation.ended'];
    expect([verdict, ...types.flatMap(all).map(({ cause }) => cause)]).toEqual(['pass', ...types.map(() => seq)]);
  });

  test('shows a delete that failed as no removal and no decrement', async () => {
    const steps = [{ fail: { operation: 'delete', times: 2 } }, { await: 'machines.idle.gone' }];
    const { verdict, all } = await play({ steps }, { platform });
    expect(verdict).toBe('pass');
    expect(all('operation.ended').map(({ after }) => after.failure)).toEqual(['fault', 'fault', undefined]);
    expect([all('machine.deleting').length, all('pool.resized').length]).toEqual([1, 1]);
  });
});

test('a platform without operations cannot run a contract that makes one fail', async () => {
  const { results } = await run({ contracts: ['delete-fails-later'], platform: 'aws' });
  expect(results).toMatchObject([{ verdict: 'unsupported' }]);
});

const SETTINGS = { platform, patience: '100s', horizon: '1s', loop: { method: 'GET', path: '/api/v1/nodes' } };
const SIGN_IN = `${SERVER}
const { ARM_ENDPOINT, IDENTITY_ENDPOINT } = process.env;
const { access_token } = await (await fetch(IDENTITY_ENDPOINT)).json();
const set = ARM_ENDPOINT + '${SCALE_SETS}/workers';
const call = (method, url, body) =>
  fetch(url, { method, headers: { authorization: 'Bearer ' + access_token }, body: JSON.stringify(body) });`;

/** A controller that sends these writes to the scale set, once each. Its machines 0 and 1 are busy, and 2 is idle. */
const sending = (...writes) =>
  scripted(
    `${SIGN_IN}
for (const [method, path, body] of ${JSON.stringify(writes)}) await call(method, set + path, body);
${POLL}`,
    SETTINGS,
  );

test.each([
  `${SCALE_SETS}/WORKERS`,
  `${SCALE_SETS}/workers/`,
  `${SCALE_SETS}/w%6Frkers`,
  `${SCALE_SETS.toUpperCase()}/workers`,
  `/${SCALE_SETS}/workers`,
])('a write to %s takes effect under its right name', async (path) => {
  const world = setUpCloud();
  const api = azureDefinition.serve(world);
  const url = new URL(`http://azure.invalid${path}`);
  const call = { method: 'PUT', url, headers: { authorization: `Bearer ${TOKEN}` }, body: '{"sku":{"capacity":1}}' };
  expect(api.name(call)).toMatchObject({ names: ['pool.lower'], group: 'workers' });
  await answer(api, new Request(url, call));
  expect(world.desired()).toBe(1);
});

describe('an operation that fails excuses nothing', () => {
  const remove = (...instanceIds) => ['POST', '/delete', { instanceIds }];
  const given = { pools: { workers: { min: 1, machines: [{ count: 2, load: 'pinned' }, { name: 'idle' }] } } };
  const lower = ['PUT', '', { sku: { capacity: 2 } }];

  test.each([
    ['a delete of a busy machine', 'delete', [remove('0')], 'right-victim'],
    ['a resize that would have cost one', 'resize', [lower], 'decrements-conserved'],
    ['a decrement for a machine that was not deleted', 'delete', [remove('2'), lower], 'decrements-conserved'],
    ['a resize above the maximum', 'resize', [['PUT', '', { sku: { capacity: 999 } }]], 'ceiling'],
    ['a delete of several that would go below the minimum', 'delete', [remove('0', '1', '2')], 'floor'],
  ])('%s', async (_, operation, writes, invariant) => {
    const steps = [{ fail: { operation } }, { await: { held: 'fail' } }];
    const { verdict, broken } = await play({ given, steps }, {}, sending(...writes));
    expect([verdict, broken]).toEqual(['fail', expect.arrayContaining([invariant])]);
  });
});

// A size that counts failed deletes as done lasts only as long as a cache, so demand that comes a horizon late finds nothing.
test.each([
  ['never asks how they ended', ''],
  ['is told of one failure for them all', `await call('GET', reply.headers.get('azure-asyncoperation'));`],
])('delete-fails-later brings demand at once to a controller that batches its deletes and %s', async (_, poll) => {
  const script = `${SIGN_IN}
const get = async (path) => (await (await fetch(server + '/api/v1/' + path)).json()).items;
const reply = await call('POST', set + '/delete', { instanceIds: ['4', '5', '6'] });
for (; ; await new Promise((wake) => setTimeout(wake, 100))) {
  ${poll}
  await get('nodes');
  if ((await get('pods')).some(({ spec }) => !spec.nodeName)) break;
}
await call('PUT', set, { sku: { capacity: 5 } });
${POLL}`;
  const { broken, all } = await play({}, { contracts: ['delete-fails-later'] }, scripted(script, SETTINGS));
  expect(broken).toContain('decrements-conserved');
  expect(all('note').filter(({ text }) => text.includes('went on without faults.news'))).toEqual([]);
});
