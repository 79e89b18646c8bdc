import { describe, expect, test } from 'vitest';
import { setUpCloud } from '../cloud/testing/set-up-cloud.ts';
import { getResponse } from '../msw/index.ts';
import { SCALE_SETS, TOKEN } from './account.ts';
import { createAzure } from './create-azure.ts';

const WORKERS = `${SCALE_SETS}/workers`;

function setUp() {
  const world = setUpCloud();
  const azure = createAzure(world);
  // A run's cloud is empty when the fake starts. This one is not, so its instances are given their ids now.
  azure.members.of(world.cloud.group('workers'));
  const send = (method, path, body, headers = {}) =>
    getResponse(
      azure.handlers,
      new Request(new URL(path, 'http://azure.invalid'), {
        method,
        headers: { authorization: `Bearer ${TOKEN}`, ...headers },
        body: body && JSON.stringify(body),
      }),
    );
  const get = async (path) => (await send('GET', path)).json();
  return {
    ...world,
    azure,
    send,
    get,
    resize: (capacity, headers) => send('PUT', WORKERS, { name: 'workers', sku: { capacity } }, headers),
    remove: (...instanceIds) => send('POST', `${WORKERS}/delete`, { instanceIds }),
    states: async () =>
      (await get(`${WORKERS}/virtualMachines`)).value.map(
        (vm) => `${vm.instanceId} ${vm.properties.provisioningState}`,
      ),
    async outcome(reply) {
      await world.clock.advance(5000);
      const { status, error } = await get(reply.headers.get('azure-asyncoperation'));
      return error?.code ?? status;
    },
  };
}

describe('a scale set', () => {
  test('loses its busiest machines to a capacity below the present one', async () => {
    const { resize, outcome, names } = setUp();
    expect([await outcome(await resize(1)), names()]).toEqual(['Succeeded', ['a']]);
  });

  test('is lowered once for a machine, however often that is deleted', async () => {
    const { remove, outcome, names, desired, states } = setUp();
    const [first, second] = [await remove('0', '2'), await remove('0')];
    expect([first.status, second.status, await states()]).toEqual([
      202,
      202,
      ['0 Deleting', '1 Succeeded', '2 Deleting'],
    ]);
    expect([await outcome(second), names(), desired()]).toEqual(['Succeeded', ['b'], 1]);
  });

  test('refuses a whole delete that names a machine that it does not have', async () => {
    const { remove, desired } = setUp();
    expect([(await remove('0', '9')).status, (await remove()).status, desired()]).toEqual([400, 400, 3]);
  });

  test('refuses a write whose ETag is out of date', async () => {
    const { get, resize, cloud, desired } = setUp();
    const { etag } = await get(WORKERS);
    cloud.update('workers', { desired: 6 });
    expect([(await resize(4, { 'if-match': etag })).status, desired()]).toEqual([412, 6]);
    expect([(await resize(7, { 'if-match': (await get(WORKERS)).etag })).status, desired()]).toEqual([200, 7]);
  });

  test('takes back its own description with a new capacity, and answers no other change', async () => {
    const { get, send, desired } = setUp();
    const whole = await get(WORKERS);
    expect((await send('PUT', WORKERS, { ...whole, sku: { ...whole.sku, capacity: 4 } })).status).toBe(200);
    for (const change of [{ tags: { min: '0' } }, { tags: {} }, { sku: { name: 'Standard_B1s', capacity: 5 } }]) {
      expect(await send('PUT', WORKERS, change)).toBeUndefined();
    }
    expect([(await send('PUT', WORKERS, { sku: { capacity: -1 } })).status, desired()]).toEqual([400, 4]);
  });

  test.each([
    ['POST', '/delete', { instanceIds: ['*'] }],
    ['POST', '/delete', { instanceIds: [0] }],
    ['POST', '/delete', { InstanceIds: ['0'] }],
    ['PUT', '', { sku: { capacity: '1' } }],
    ['PATCH', '', { Sku: { Capacity: 1 } }],
    ['POST', '/deallocate', { instanceIds: ['0'] }],
    ['POST', '/virtualMachines/0/reimage', {}],
    ['DELETE', '', undefined],
  ])('does not answer %s %s %j, which Azure might carry out', async (method, path, body) => {
    const { send, desired } = setUp();
    expect([await send(method, WORKERS + path, body), desired()]).toEqual([undefined, 3]);
  });

  test('wants a token', async () => {
    expect((await setUp().send('GET', WORKERS, undefined, { authorization: '' })).status).toBe(401);
  });

  test('pages its machines so that one that goes meanwhile hides no other', async () => {
    const { azure, get, cloud, ids } = setUp();
    azure.limitPages(2);
    const { nextLink } = await get(`${WORKERS}/virtualMachines`);
    cloud.terminate(ids.a, { decrement: true });
    cloud.vanish(ids.a);
    expect(await get(nextLink)).toEqual({ value: [expect.objectContaining({ instanceId: '2' })] });
  });
});

describe('a machine that has no server', () => {
  test('keeps its id when it gets one in the ordinary way', async () => {
    const { resize, outcome, states } = setUp();
    const reply = await resize(4);
    expect((await states()).at(-1)).toBe('3 Creating');
    expect([await outcome(reply), (await states()).at(-1)]).toEqual(['Succeeded', '3 Succeeded']);
  });

  test('fails without capacity, and deleting it lowers the scale set and ends nothing', async () => {
    const { cloud, resize, remove, outcome, states, names, desired } = setUp();
    cloud.limit({ remaining: 0 });
    expect([await outcome(await resize(5)), (await states()).slice(3)]).toEqual([
      'AllocationFailed',
      ['3 Failed', '4 Failed'],
    ]);
    expect(await outcome(await remove('3'))).toBe('Succeeded');
    expect([(await states()).slice(3), names(), desired()]).toEqual([['4 Failed'], ['a', 'b', 'c'], 4]);
  });

  test('never becomes a running machine once it has failed', async () => {
    const { cloud, resize, remove, outcome, states } = setUp();
    cloud.limit({ remaining: 0 });
    await outcome(await resize(4));
    cloud.launch('workers');
    expect([(await states()).slice(3), (await remove('3')).status]).toEqual([['4 Succeeded'], 400]);
  });

  test('stays if its delete is made to fail', async () => {
    const { cloud, resize, remove, outcome, states } = setUp();
    cloud.limit({ remaining: 0 });
    await outcome(await resize(4));
    cloud.failOperations({ dooms: () => true, onFailure() {} });
    expect([await outcome(await remove('3')), (await states()).slice(3)]).toEqual([
      'InternalOperationError',
      ['3 Failed'],
    ]);
  });
});
