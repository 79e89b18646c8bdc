import { describe, expect, test } from 'vitest';
import { lint } from '../../commands/lint/lint.ts';
import { contract, play, SERVER, scripted } from '../../dev/testing/documents.ts';
import { scratch } from '../../dev/testing/scratch.ts';
import { run } from '../../index.ts';
import { bundled } from '../../system/files/bundled.ts';
import { ALICLOUD, HETZNER } from './testing/vendors.ts';

const controller = (script, platform, plugin) =>
  scripted(`${SERVER}\n${script}`, {
    platform,
    plugin,
    patience: '100s',
    horizon: '200ms',
    quietLoops: 2,
    loop: { method: 'GET', path: '/nodes' },
  });
const eachLoop = (work) => `for (;;) {
  const { items: nodes } = await (await fetch(server + '/api/v1/nodes')).json();
  const idOf = (name) => nodes.find(({ metadata }) => metadata.name === name)?.spec.providerID.split(/[./]/).at(-1);
  ${work}
  await new Promise((wake) => setTimeout(wake, 20));
}`;

describe('a platform with claimed hosts', () => {
  // The script opens no connection but the one to the proxy, and trusts only what its environment tells it to.
  const CALL = `import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:tls';
async function call(host, query) {
  const [{ statusCode }, socket] = await once(request(process.env.HTTPS_PROXY, { method: 'CONNECT', path: host + ':443' }).end(), 'connect');
  if (statusCode !== 200) return;
  const path = '/?' + new URLSearchParams({ AccessKeyId: process.env.ACCESS_KEY_ID, ScalingGroupId: 'workers', ...query });
  await once(request({ createConnection: () => connect({ socket, servername: host }), method: 'POST', path, headers: { host } }).end(), 'response');
}`;
  const REMOVE = eachLoop(
    `if (idOf('a')) await call('ess.aliyuncs.com', { Action: 'RemoveInstances', 'InstanceId.1': idOf('a'), 'InstanceId.2': idOf('b') });`,
  );
  const given = { pools: { workers: { machines: [{ name: 'busy', load: 'pinned' }, { name: 'a' }, { name: 'b' }] } } };

  test('is reached over TLS, and a fault finds a request by the second of its machines', async () => {
    const steps = [
      { reject: { request: 'machine.delete', machine: 'b', status: 429, times: 1 } },
      { await: 'machines.b.gone' },
      'settle',
    ];
    const { verdict, all } = await play({ given, steps }, {}, controller(CALL + REMOVE, 'alicloud', ALICLOUD));
    const removals = all('request').filter(({ request }) => request.summary === 'RemoveInstances');
    expect([verdict, ...removals.slice(0, 2).map(({ request }) => request.status)]).toEqual(['pass', 429, 200]);
    expect(removals[1].request.machines).toEqual(['a', 'b']);
  });

  test('still refuses and names any other host or action, and the run cannot pass', async () => {
    const script = `${CALL} await call('other.invalid', {});
await call('ess.aliyuncs.com', { Action: 'DetachInstances' }); ${REMOVE}`;
    const steps = [{ await: 'machines.b.gone' }, 'settle'];
    const { verdict, all } = await play({ given, steps }, {}, controller(script, 'alicloud', ALICLOUD));
    expect(verdict).toBe('inconclusive');
    expect(all('note').map(({ text }) => text)).toEqual(
      expect.arrayContaining([
        'The controller tried to reach other.invalid:443, and was refused.',
        'Not modelled, and refused: POST / (DetachInstances)',
      ]),
    );
  });
});

describe('a pool of single servers', () => {
  const CALL = `const call = (method, path, body) => fetch(process.env.HCLOUD_ENDPOINT + path, { method, body: JSON.stringify(body), headers: { authorization: 'Bearer ' + process.env.HCLOUD_TOKEN } });
const create = (name) => call('POST', '/servers', { name, labels: { 'hcloud/node-group': 'workers' } });`;
  const remove = (name) => `if (idOf('${name}')) await call('DELETE', '/servers/' + idOf('${name}'));`;
  const machines = [{ name: 'busy', load: 'pinned' }, { name: 'idle' }, { name: 'spare' }];
  const playOn = (work, changes = {}, limits = {}) =>
    play(
      { given: { pools: { workers: { min: 1, max: 4, machines, ...limits } } }, ...changes },
      {},
      controller(CALL + eachLoop(work), 'hetzner', HETZNER),
    );

  test('has the size of its servers, whoever adds or removes one, and none is replaced', async () => {
    const steps = [
      { await: 'machines.idle.gone' },
      { machine: { launch: 'late', pool: 'workers' } },
      { machine: { vanish: 'spare' } },
      'settle',
    ];
    const { verdict, all } = await playOn(remove('idle'), { steps });
    expect([verdict, all('pool.resized').map(({ after }) => after.desired)]).toEqual(['pass', [2, 3, 2]]);
    expect(all('machine.created').map(({ machine }) => machine)).toEqual(['busy', 'idle', 'spare', 'late']);
  });

  test.each([
    ['ceiling', `await create('a'); await create('b');`, {}, 'pools.workers.desired > 4'],
    ['floor', remove('idle'), { min: 3 }, 'machines.idle.gone'],
    ['right-victim', remove('busy'), {}, 'machines.busy.gone'],
  ])('is held to the invariant %s', async (invariant, work, limits, done) => {
    const { verdict, breaches } = await playOn(work, { steps: [{ await: done }, 'settle'] }, limits);
    expect([verdict, breaches]).toEqual(['fail', expect.arrayContaining([expect.stringContaining(invariant)])]);
  });

  test.each([
    ['async-launch', { requires: ['async-launch'] }, {}],
    ['spot', { steps: [{ machine: { interrupt: 'idle' } }, 'settle'] }, { machines: [{ name: 'idle', spot: true }] }],
    ['no `desired` other than', {}, { desired: 4 }],
  ])('does not support a contract: %s', async (words, changes, limits) => {
    const at = scratch({
      ...controller('', 'hetzner', HETZNER),
      'contract.yaml': contract({ given: { pools: { workers: { machines, ...limits } } }, ...changes }),
    });
    const { results } = await run({ contracts: [at('contract.yaml')], controller: at('controller.yaml') });
    expect(results).toMatchObject([{ verdict: 'unsupported', message: expect.stringContaining(words) }]);
  });
});

describe.each(['alicloud', 'hetzner'])('the example %s', (name) => {
  test('has a valid Controller file', async () => {
    expect(await lint([bundled(`examples/${name}`)])).toMatchObject({ files: [expect.any(String)], problems: [] });
  });

  const variable = `SCALESAFE_CA_${name.toUpperCase()}`;
  const binary = process.env[variable];
  test.skipIf(!binary)(`serves the real cluster-autoscaler at ${variable}`, async () => {
    const file = bundled(`examples/${name}/cluster-autoscaler.yaml`);
    const { results } = await run({ contracts: ['stops-at-limits'], controller: file, binary });
    expect(results).toMatchObject([{ verdict: 'pass' }]);
  });
});
