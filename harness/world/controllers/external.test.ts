import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { PATIENT, POLL, play, SERVER, scripted } from '../../dev/testing/documents.ts';
import { scratch } from '../../dev/testing/scratch.ts';
import { run } from '../../index.ts';
import { loadControllerFile } from './controller-file.ts';

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['autoscaler', 'aws'],
  ['machine-controller', 'gardener'],
])('an %s that only sleeps passes no contract', async (role, platform) => {
  const at = scratch(scripted('', { role, platform, command: ['sleep', '1000'], patience: '200ms' }));
  const { results } = await run({ controller: at('controller.yaml'), jobs: 16 });
  expect(new Set(results.map(({ verdict }) => verdict).filter((verdict) => verdict !== 'unsupported'))).toEqual(
    new Set(['inconclusive']),
  );
});

test('a controller that loops but changes nothing is inconclusive', async () => {
  const poll = `${SERVER} ${POLL}`;
  const { verdict, message } = await play(
    {},
    {},
    scripted(poll, { ...PATIENT, loop: { method: 'get', path: '/nodes' } }),
  );
  expect([verdict, message]).toEqual(['inconclusive', expect.stringContaining('The controller changed nothing')]);
});

test('a controller that exits gets an error, with its last lines', async () => {
  const { verdict, message } = await play({}, {}, scripted("console.error('no such flag'); process.exit(7);", PATIENT));
  expect([verdict, message]).toEqual(['error', 'The autoscaler ended with exit code 7. Its last lines:\nno such flag']);
});

test("a controller gets none of the user's environment, and its secrets reach no report", async () => {
  vi.stubEnv('AWS_PROFILE', 'production');
  vi.stubEnv('AWS_SESSION_TOKEN', 'real');
  vi.stubEnv('LICENCE', 'hunter2 & co');
  const script = `${SERVER}
    const { LICENCE, AWS_SECRET_ACCESS_KEY } = process.env;
    console.log(Object.keys(process.env).filter((name) => !/proxy/i.test(name)).sort().join());
    console.log(LICENCE, AWS_SECRET_ACCESS_KEY);
    await fetch(server + '/api/v1/nodes?' + new URLSearchParams({ key: LICENCE }), { method: 'POST', body: LICENCE });`;
  const { logText, at } = await play({}, {}, scripted(script, { ...PATIENT, secrets: ['LICENCE'] }));
  expect(logText).toContain(
    ' AWS_ACCESS_KEY_ID,AWS_DEFAULT_REGION,AWS_EC2_METADATA_DISABLED,AWS_ENDPOINT_URL,AWS_REGION,AWS_SECRET_ACCESS_KEY,CLUSTER_NAME,HOME,KUBECONFIG,LICENCE,PATH,SCALESAFE_NAMESPACE,SCALESAFE_POOLS',
  );
  expect(logText).toContain('[secret] [secret]');
  const files = readdirSync(at('out'), { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(
    files.filter(({ parentPath, name }) => readFileSync(`${parentPath}/${name}`, 'utf8').includes('hunter2')),
  ).toEqual([]);
});

test('a call through the proxy, and a call that no fake models, are refused and named', async () => {
  const script = `import { request } from 'node:http';
    const { hostname, port } = new URL(process.env.HTTPS_PROXY);
    await new Promise((done) => request({ hostname, port, method: 'CONNECT', path: 'cloud.invalid:443' }).on('connect', done).end());
    await fetch(process.env.AWS_ENDPOINT_URL, { method: 'POST', body: 'Action=StartInstanceRefresh&Version=2011-01-01' });
    process.exit(0);`;
  const { notes } = await play({}, {}, scripted(script, PATIENT));
  expect(notes).toEqual([
    expect.stringContaining('cloud.invalid:443'),
    expect.stringContaining('StartInstanceRefresh'),
  ]);
});

test('templates, repeated arguments and flags that only some releases know', async () => {
  const script = `#!/bin/sh
    if [ "$1" = --help ]; then echo '  --new-flag int   only here'; else echo "$@"; cat "$HOME/conf/a.txt"; fi`;
  const at = scratch({ 'tool.sh': script });
  chmodSync(at('tool.sh'), 0o755);
  const file = {
    ...PATIENT,
    command: [at('tool.sh')],
    argsIfKnown: ['--new-flag=1', '--old-flag=1'],
    args: ['--nodes=${POOL_MIN}:${POOL_MAX}:${POOL}'],
    files: { 'conf/a.txt': 'region=${AWS_REGION}' },
  };
  const { message } = await play({ given: { pools: { a: { max: 2 }, b: { max: 3 } } } }, {}, scripted('', file));
  expect(message).toContain('--new-flag=1 --nodes=0:2:a --nodes=0:3:b\nregion=us-east-1');
});

describe('a Controller file that is wrong stops the command before anything starts', () => {
  test.each([
    [{ command: ['./missing'] }, /controller\.yaml:6: .*missing does not exist/],
    [{ command: ['./main.mjs'] }, /controller\.yaml:6: .*chmod \+x/],
    [{ platform: 'awz' }, /controller\.yaml:5: there is no platform "awz"\. Did you mean "aws"\?/],
    [{ extends: 'cluster-autoscaler/awz' }, /Did you mean "cluster-autoscaler\/aws"\?/],
    [{ extends: './controller.yaml' }, /extend each other in a circle/],
    [{ options: { decrementTerminating: true } }, /Did you mean "decrementsTerminating"\?/],
    [
      { args: ['--at=${KUBECONFG}'] },
      /controller\.yaml:\d+: there is no variable \$\{KUBECONFG\}\. Did you mean "KUBECONFIG"\?/,
    ],
    [{ secrets: ['NOT_SET_ANYWHERE'] }, /the secret NOT_SET_ANYWHERE is neither/],
  ])('%j', async (changes, message) => {
    await expect(run({ controller: scratch(scripted('', changes))('controller.yaml') })).rejects.toThrow(message);
  });
});

test('a Controller file that is named like a preset is not passed over', () => {
  const at = scratch({ 'gardener-mcm': scripted('')['controller.yaml'], 'cluster-api/README.md': '' });
  const before = process.cwd();
  process.chdir(at());
  onTestFinished(() => process.chdir(before));
  expect(() => loadControllerFile('gardener-mcm')).toThrow('Write ./gardener-mcm');
  expect(['./gardener-mcm', 'cluster-api'].map((one) => loadControllerFile(one).name)).toEqual([
    'script',
    'cluster-api',
  ]);
});
