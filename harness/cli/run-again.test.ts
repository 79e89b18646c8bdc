import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { cli, MAIN } from '../dev/testing/cli.ts';
import { contract } from '../dev/testing/documents.ts';
import { scratch } from '../dev/testing/scratch.ts';

const documents = (...all) => all.map((one) => stringify(one)).join('---\n');
const NO_REMOVAL = {
  apiVersion: 'scalesafe/v1',
  kind: 'Invariant',
  name: 'no-removal',
  summary: 'Nothing goes.',
  expect: [{ count: { on: 'machine.deleting', atMost: 0 }, because: 'We keep our machines.' }],
};

/** Gives each "Run again" line of a command's output to a shell, as a user would, and returns what came of it. */
async function runAgain(args, cwd) {
  const { stdout, stderr } = await cli(args, { cwd });
  const commands = [...stdout.matchAll(/Run again: (.*)/g)].map(([, command]) => command);
  expect(commands, stderr).not.toEqual([]);
  const outcomes = [];
  for (const command of commands) {
    const script = `scalesafe() { "$NODE" "$MAIN" "$@"; }; ${command} --format json`;
    const env = { PATH: process.env.PATH, NODE: process.execPath, MAIN };
    const { output, errors } = await new Promise((done) =>
      execFile('sh', ['-c', script], { cwd, env }, (_, output, errors) => done({ output, errors })),
    );
    expect(errors).toBe('');
    outcomes.push(JSON.parse(output).results.map(({ contract, verdict, broken }) => [contract, verdict, broken]));
  }
  return outcomes;
}

test("run: the user's invariants are kept, and one document of a file is run alone", async () => {
  const cases = { parameters: { keep: 2 }, cases: { only: {} } };
  const at = scratch({
    "it's mine/all.yaml": documents(contract(), contract({ name: 'test/two', ...cases }), NO_REMOVAL),
    'idempotent-delete/healthy/other.yaml': contract({ name: 'test/namesake' }),
  });
  const args = ['run', "it's mine", 'bundled:idempotent-delete/healthy', '--platform', 'aws'];
  expect(await runAgain(args, at())).toEqual(
    ['test/one', 'test/two', 'idempotent-delete/healthy'].map((name) => [[name, 'fail', ['no-removal']]]),
  );
});

test('repro, and check of its journal', async () => {
  const at = scratch();
  const args = ['repro', 'autoscaler-7474', '--set', 'busy=4', '--seed', '3', '--out', 'my out'];
  const [again] = await runAgain(args, at());
  expect(again).toEqual([['autoscaler-7474', 'fail', expect.arrayContaining(['contract'])]]);
  const [{ journal }] = JSON.parse(readFileSync(at('my out/report.json'), 'utf8')).results;
  expect(await runAgain(['check', `my out/${journal}`], at())).toEqual([again]);
});

test('explore', async () => {
  const flags = [
    '--defect',
    'decrement-on-retry',
    '--platform',
    'rancher',
    '--jobs',
    '1',
    '--fail-fast',
    '--out=-found',
  ];
  const [[[name, verdict, broken]]] = await runAgain(['explore', ...flags], scratch()());
  expect([verdict, broken]).toEqual(['fail', expect.arrayContaining([/^explored\/(.*)-\w+$/.exec(name)[1]])]);
});
