import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { cli, isAlive, startCli } from '../dev/testing/cli.ts';
import { contract, PATIENT, scripted } from '../dev/testing/documents.ts';
import { scratch } from '../dev/testing/scratch.ts';
import { check } from '../index.ts';

const SLOWLY = { timeout: 100_000 };
const reportIn = (at) => JSON.parse(readFileSync(at('out/report.json'), 'utf8'));

/**
 * Starts a run of two contracts. The controller exits in the first. In the second it reports its process id and hangs.
 */
async function startHanging() {
  const script = `import { writeFileSync } from 'node:fs';
    if (process.env.SCALESAFE_POOLS === 'first') process.exit(1);
    process.on('SIGTERM', () => {});
    writeFileSync(new URL('pid', import.meta.url), String(process.pid));
    setInterval(() => {}, 1000);`;
  const first = contract({ name: 'test/first', given: { pools: { first: {} } } });
  const at = scratch({ ...scripted(script, PATIENT), 'a.yaml': first, 'b.yaml': contract() });
  const started = startCli(['run', at(), '--controller', at('controller.yaml'), '--jobs', '1', '--out', at('out')]);
  onTestFinished(() => void started.child.kill('SIGKILL'));
  await expect.poll(() => existsSync(at('pid')) && readFileSync(at('pid'), 'utf8'), SLOWLY).toMatch(/\d/);
  return { ...started, at, pid: readFileSync(at('pid'), 'utf8') };
}

test.each(['SIGINT', 'SIGTERM'])('%s leaves no process behind, and keeps the evidence so far', async (signal) => {
  const { child, ended, at, pid } = await startHanging();
  child.kill(signal);
  expect((await ended).code).toBe(3);
  expect(isAlive(pid)).toBe(false);
  const [, interrupted] = reportIn(at).results;
  expect((await check([at('out', interrupted.journal)])).results).toMatchObject([
    { verdict: 'error', message: 'The run was interrupted.' },
  ]);
});

test('a harness that is killed leaves no process behind, and keeps the finished results', async () => {
  const { child, at, pid } = await startHanging();
  child.kill('SIGKILL');
  await expect.poll(() => isAlive(pid), SLOWLY).toBe(false);
  expect(reportIn(at)).toMatchObject({ notRun: 1, results: [{ contract: 'test/first' }] });
});

test('a closed pipe is never a success, and the report is still written', async () => {
  const at = scratch();
  const { child, ended } = startCli(['run', 'healthy', '--platform', 'aws', '--out', at('out')]);
  child.stdout.destroy();
  expect((await ended).code).toBe(3);
  expect(reportIn(at).results).toMatchObject([{ verdict: 'pass' }]);
});

test('a disk that fills up keeps the finished results, and leaves no half-written file', async () => {
  const large = contract({
    name: 'test/large',
    given: { pools: { workers: { max: 999, machines: [{ count: 900, load: 'pinned' }] } } },
  });
  const at = scratch({ 'a.yaml': contract(), 'b.yaml': large });
  // A limit on file size makes a write fail part of the way through, as a full disk would.
  const through = ['sh', '-c', 'ulimit -f 200; exec "$@"', 'sh'];
  const { code, stderr } = await cli(['run', at(), '--platform', 'aws', '--out', at('out')], { through });
  expect([code, stderr]).toEqual([3, expect.stringMatching(/^Cannot write .*large\.aws\.jsonl: EFBIG/)]);
  expect(reportIn(at)).toMatchObject({ notRun: 1, results: [{ verdict: 'pass' }] });
  expect(readdirSync(at('out/runs/test'))).toEqual(['one.aws.jsonl', 'one.aws.log']);
});
