import { describe, expect, test } from 'vitest';
import { POLL, play, SERVER, scripted } from '../../../dev/testing/documents.ts';
import { run } from '../../../index.ts';
import { selfCheck } from '../../plugins/self-check.ts';
import { altered } from '../../plugins/testing/example.ts';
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

/** A controller that sends these writes to the scale set, once each. Its machines 0 and 1 are busy, and 2 is idle. */
const sending = (...writes) =>
  scripted(
    `${SERVER}
const { ARM_ENDPOINT, ARM_SUBSCRIPTION_ID, ARM_RESOURCE_GROUP, IDENTITY_ENDPOINT } = process.env;
const { access_token } = await (await fetch(IDENTITY_ENDPOINT)).json();
const set = ARM_ENDPOINT + '/subscriptions/' + ARM_SUBSCRIPTION_ID + '/resourceGroups/' + ARM_RESOURCE_GROUP
  + '/providers/Microsoft.Compute/virtualMachineScaleSets/workers';
for (const [method, path, body] of ${JSON.stringify(writes)})
  await fetch(set + path, { method, headers: { authorization: 'Bearer ' + access_token }, body: JSON.stringify(body) });
${POLL}`,
    { platform, patience: '100s', horizon: '1s', loop: { method: 'GET', path: '/api/v1/nodes' } },
  );

describe('an operation that fails excuses nothing', () => {
  const remove = (id) => ['POST', '/delete', { instanceIds: [id] }];
  const lower = ['PUT', '', { sku: { capacity: 2 } }];

  test.each([
    ['a delete of a busy machine', 'delete', [remove('0')], 'right-victim'],
    ['a resize that would have cost one', 'resize', [lower], 'decrements-conserved'],
    ['a decrement for a machine that was not deleted', 'delete', [remove('2'), lower], 'decrements-conserved'],
  ])('%s', async (_, operation, writes, invariant) => {
    const steps = [{ fail: { operation } }, { await: { held: 'fail' } }];
    const { verdict, broken } = await play({ steps }, {}, sending(...writes));
    expect([verdict, broken]).toEqual(['fail', expect.arrayContaining([invariant])]);
  });
});
