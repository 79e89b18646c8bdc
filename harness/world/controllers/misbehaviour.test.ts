import { afterEach, describe, expect, test, vi } from 'vitest';
import { plan } from '../../commands/run/plan.ts';
import { isAlive } from '../../dev/testing/cli.ts';
import { PATIENT, POLL, play, SERVER, scripted } from '../../dev/testing/documents.ts';
import { runContract } from '../../runner/run-contract.ts';
import { startCluster } from '../clusters/start-cluster.ts';

afterEach(() => vi.unstubAllEnvs());

describe('a controller that misbehaves still gets a verdict', () => {
  test('one that ignores SIGTERM and forks leaves nothing running', async () => {
    const script = `${SERVER} import { spawn } from 'node:child_process';
      process.on('SIGTERM', () => {});
      console.log('pids', process.pid, spawn('sh', ['-c', 'trap "" TERM; sleep 1000']).pid);
      ${POLL}`;
    const { verdict, logText } = await play(
      {},
      {},
      scripted(script, { ...PATIENT, loop: { method: 'GET', path: '/nodes' } }),
    );
    expect(verdict).toBe('inconclusive');
    await expect
      .poll(() => /pids (\d+) (\d+)/.exec(logText).slice(1).map(isAlive), { timeout: 20_000 })
      .toEqual([false, false]);
  });

  test('one that floods its log keeps the start and the end of it', async () => {
    const script = `const say = (line) => new Promise((done) => process.stdout.write(line + '\\n', done));
      await say('first'); for (let n = 0; n < 400; n++) await say(('x'.repeat(99) + '\\n').repeat(1000)); await say('y'.repeat(5e7)); await say('last');`;
    const { verdict, logText } = await play({}, {}, scripted(script, PATIENT));
    expect(verdict).toBe('error');
    expect(logText.length).toBeLessThan(9 * 2 ** 20);
    expect([logText.slice(0, 100), logText.slice(-10)]).toEqual([
      expect.stringContaining('first'),
      expect.stringContaining('last'),
    ]);
    expect(logText).toMatch(/\[\d+ lines left out\]/);
  });

  test('one that floods requests is stopped at the limit of the journal', async () => {
    vi.stubEnv('SCALESAFE_MAX_EVENTS', '1000');
    const script = `${SERVER} const url = server + '/api/v1/nodes';
      await Promise.all(Array.from({ length: 8 }, async () => { for (;;) await (await fetch(url)).text(); }));`;
    const { verdict, message } = await play({}, {}, scripted(script, PATIENT));
    expect([verdict, message]).toEqual(['error', expect.stringContaining('The journal outgrew its limit')]);
  });

  test('one in this process that spins, so that virtual time cannot pass', async () => {
    vi.stubEnv('SCALESAFE_MAX_EVENTS', '1000');
    const [trial] = await plan({ contracts: ['healthy'], platform: 'aws' });
    const spin = async (link) => {
      for (;;) await link.cluster(new Request('http://cluster.invalid/version'));
    };
    const attach = async (link) => ({ start: async () => void spin(link), dispose: async () => {} });
    const controllers = [{ ...trial.controllers[0], attach }];
    const { judgement } = await runContract(
      { ...trial, controllers },
      { cluster: await startCluster({ name: 'embedded' }), seed: 1 },
    );
    expect(judgement).toMatchObject({
      verdict: 'error',
      message: expect.stringContaining('201 requests while no time passed'),
    });
  });

  test('one that never reads its watch', async () => {
    const script = `${SERVER} import { connect } from 'node:net';
      connect(new URL(server).port).pause().write('GET /api/v1/pods?watch=1 HTTP/1.1\\r\\nHost: x\\r\\n\\r\\n');
      ${POLL}`;
    const steps = [{ await: { loops: 3 } }, { workload: { add: 3000 } }];
    const { verdict, all } = await play(
      { steps },
      {},
      scripted(script, { ...PATIENT, loop: { method: 'GET', path: '/nodes' } }),
    );
    expect([verdict, all('run.settled').length]).toEqual(['inconclusive', 1]);
  });

  test.each(['aws', 'rancher', 'cluster-api', 'gardener'])(
    'one that sends garbage to %s does not break the harness',
    async (platform) => {
      const script = `${SERVER} import { connect } from 'node:net';
      const { AWS_ENDPOINT_URL, RANCHER_URL, RANCHER_TOKEN, SCALESAFE_NAMESPACE: ns } = process.env;
      await new Promise((done) => connect(new URL(server).port).on('close', done).resume().end('\\0\\xff nonsense\\r\\n\\r\\n'));
      const paths = ['/', '/%zz', '/api/v1/nodes', '/api/v1/nodes/idle', '/apis/provisioning.cattle.io/v1/namespaces/fleet-default/clusters/demo',
        '/apis/cluster.x-k8s.io/v1beta1/namespaces/' + ns + '/machinedeployments/workers'];
      const bodies = ['null', '[1]', '{', '{"metadata":7}', '{"spec":{"taints":7,"replicas":"x","rkeConfig":{"machinePools":[null]}}}', 'Action=%'];
      const headers = { authorization: 'Bearer ' + RANCHER_TOKEN, 'content-type': 'application/merge-patch+json' };
      for (const origin of [server, AWS_ENDPOINT_URL ?? RANCHER_URL ?? server]) for (const path of paths) for (const body of bodies)
        for (const method of ['POST', 'PUT', 'PATCH']) await (await fetch(origin + path, { method, body, headers })).text();
      console.log('too large:', (await fetch(server, { method: 'POST', body: 'x'.repeat(9 << 20) })).status);
      process.exit(0);`;
      const { all } = await play(
        {},
        {},
        scripted(script, { ...PATIENT, platform, loop: { method: 'GET', path: '/never' } }),
      );
      expect(all('run.ended')[0].text).toBe('The autoscaler ended with exit code 0. Its last lines:\ntoo large: 413');
    },
  );

  const deployments = (api) => `/apis/${api}/namespaces/NAMESPACE/machinedeployments/workers`;
  const rancherLimit = { 'cluster.provisioning.cattle.io/autoscaler-min-size': '0.5' };
  const clusterApiLimit = { 'cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size': 'many' };
  test.each([
    [
      'rancher',
      '`min` of workers is not a whole number',
      '/apis/provisioning.cattle.io/v1/namespaces/fleet-default/clusters/demo',
      { spec: { rkeConfig: { machinePools: [{ name: 'workers', machineDeploymentAnnotations: rancherLimit }] } } },
    ],
    [
      'cluster-api',
      '`max` of workers is not a whole number',
      deployments('cluster.x-k8s.io/v1beta1'),
      { metadata: { annotations: clusterApiLimit } },
    ],
    [
      'gardener',
      '`desired` of workers is not a whole number',
      deployments('machine.sapcloud.io/v1alpha1'),
      { spec: { replicas: 'x' } },
    ],
  ])('one that corrupts a pool on %s gets a readable journal: %s', async (platform, message, path, patch) => {
    const script = `${SERVER} const { RANCHER_URL, RANCHER_TOKEN, SCALESAFE_NAMESPACE } = process.env;
      const headers = { authorization: 'Bearer ' + RANCHER_TOKEN, 'content-type': 'application/merge-patch+json' };
      const url = (RANCHER_URL ?? server) + '${path}'.replace('NAMESPACE', SCALESAFE_NAMESPACE);
      await fetch(url, { method: 'PATCH', headers, body: '${JSON.stringify(patch)}' });
      process.exit(0);`;
    const loop = { method: 'GET', path: '/never' };
    const { verdict, all } = await play({}, {}, scripted(script, { ...PATIENT, platform, loop }));
    expect([verdict, all('run.ended')[0].text]).toEqual(['error', expect.stringContaining(message)]);
  });
});
