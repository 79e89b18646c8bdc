import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cli, startCli } from '../dev/testing/cli.ts';
import { contract } from '../dev/testing/documents.ts';
import { scratch } from '../dev/testing/scratch.ts';

describe('run', () => {
  test('a failure is told as a story that ends with the command to repeat it', async () => {
    const { code, stdout } = await cli([
      'run',
      'stalled-platform',
      '--defect',
      'decrement-on-retry',
      '--platform',
      'rancher',
    ]);
    expect(code).toBe(1);
    expect(stdout).toMatch(/^FAIL idempotent-delete\/stalled-platform {2}rancher.*\n {2}One machine was chosen/);
    expect(stdout).toMatch(/always: pools.workers.desired >= 4, but it was 3 at event \d+\n/);
    expect(stdout).toMatch(/\n {2}> +\+[\d.hm]+s {2}controller {2}lowered workers 4 -> 3 +PUT clusters\/demo\n/);
    expect(stdout).toContain('In the end 4 machines were removed and 3 pods killed.');
    expect(stdout).toContain(
      'Run again: scalesafe run idempotent-delete/stalled-platform --defect decrement-on-retry --platform rancher --seed 1',
    );
  });

  test('with --format json it prints one document, which --out holds too, and check agrees with it', async () => {
    const at = scratch({ 'out/mine.txt': 'keep' });
    const { code, stdout, stderr } = await cli([
      'run',
      'healthy',
      '--platform',
      'aws',
      '--format',
      'json',
      '--out',
      at('out'),
    ]);
    const report = JSON.parse(stdout);
    expect([code, stderr]).toEqual([0, '']);
    expect(report).toMatchObject({ apiVersion: 'scalesafe/v1', kind: 'RunReport', seed: 1 });
    expect(JSON.parse(readFileSync(at('out/report.json'), 'utf8'))).toEqual(report);
    expect(readFileSync(at('out/mine.txt'), 'utf8')).toBe('keep');

    const [{ journal, journalDigest }] = report.results;
    const checked = await cli(['check', at('out', journal), '--format', 'json']);
    expect(JSON.parse(checked.stdout).results).toMatchObject([{ verdict: 'pass', journalDigest }]);

    writeFileSync(at('cut.jsonl'), readFileSync(at('out', journal)).subarray(0, -20));
    expect(await cli(['check', at('cut.jsonl')])).toMatchObject({
      code: 3,
      stdout: expect.stringContaining('The journal is cut'),
    });
  });

  test.each([
    [['helthy'], 'Did you mean "healthy"?'],
    [['healthy', '--level', 'recommended'], 'There is nothing to run'],
    [['late-launch', '--platform', 'rancher'], 'every selected contract is unsupported'],
    [['--controller', 'cluster-autoscaler/aws', '--binary', './nowhere'], '--binary: ./nowhere does not exist'],
    [['--seed', 'x'], 'Give a whole number'],
    [['--no-such-flag'], 'unknown option'],
  ])('%j is bad usage', async (args, message) => {
    expect(await cli(['run', ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });

  test('a name or a message cannot drive the terminal, or pass for a workflow command', async () => {
    const because = '\u001b[2Jgone\n::error::forged';
    const at = scratch({ 'c.yaml': contract({ expect: [{ never: 'machines.idle.gone', because }] }) });
    const { stdout } = await cli(['run', at('c.yaml'), '--platform', 'aws']);
    expect(stdout).toContain('gone');
    expect(stdout).not.toContain('\u001b');
    expect(stdout).not.toMatch(/^\s*::/m);
  });
});

test.each(['contracts', 'defects', 'incidents', 'controllers'])(
  'list %s prints an array of named things',
  async (what) => {
    const names = JSON.parse((await cli(['list', what, '--format', 'json'])).stdout).map(({ name }) => name);
    expect(names.length).toBeGreaterThan(5);
    expect(names).toEqual([...new Set(names)].filter((name) => typeof name === 'string'));
  },
);

test.each([
  ['stalled-platform', 'stalled reconcile'],
  ['floor', 'below its minimum'],
  ['skip-if-marked', 'idempotent-delete/lost-response'],
])('explain %s', async (name, text) => {
  expect(await cli(['explain', name])).toMatchObject({ code: 0, stdout: expect.stringContaining(text) });
});

test('lint reports every bad file', async () => {
  const at = scratch({
    'a.yaml': contract({ rol: 1 }),
    'b.yaml': contract({ steps: ['setle'] }),
    'c.yaml': contract(),
  });
  expect(await cli(['lint', at()])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/a\.yaml:\d+: .*"role".*\n.*b\.yaml:\d+: .*"settle"/),
  });
  expect((await cli(['lint', at('c.yaml')])).code).toBe(0);
});

test('serve offers a fleet until it is stopped', async () => {
  const { child, output, ended } = startCli(['serve', '--pool', 'web=2', '--format', 'json']);
  try {
    await expect.poll(() => output.stderr, { timeout: 100_000 }).toContain('Serving');
    const { KUBECONFIG, AWS_ENDPOINT_URL } = JSON.parse(output.stdout);
    const { server } = JSON.parse(readFileSync(KUBECONFIG, 'utf8')).clusters[0].cluster;
    const body = 'Action=SetDesiredCapacity&Version=2011-01-01&AutoScalingGroupName=web&DesiredCapacity=3';
    await fetch(AWS_ENDPOINT_URL, { method: 'POST', body });
    await expect
      .poll(async () => (await (await fetch(`${server}/api/v1/nodes`)).json()).items.length, { timeout: 20_000 })
      .toBe(3);
    const second = await cli(['serve', '--port', new URL(server).port]);
    expect(second).toMatchObject({ code: 2, stderr: expect.stringContaining('EADDRINUSE') });
  } finally {
    child.kill('SIGINT');
  }
  expect(await ended).toMatchObject({ code: 0, stderr: expect.stringContaining('raised web 2 -> 3') });
});
