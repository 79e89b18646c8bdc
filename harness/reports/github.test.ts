import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { bundled } from '../system/files/bundled.ts';
import { reportToGitHub } from './github.ts';
import { MIXED, report, result, SPITEFUL } from './testing/sample-report.ts';

let folder;
let summary;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'scalesafe-'));
  summary = join(folder, 'summary');
  vi.stubEnv('GITHUB_ACTIONS', 'true');
  vi.stubEnv('GITHUB_STEP_SUMMARY', summary);
  vi.stubEnv('GITHUB_WORKSPACE', folder);
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

async function printed(run, format = 'text') {
  const spies = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, 'write').mockReturnValue(true));
  await reportToGitHub(run, format);
  const [out, err] = spies.map(({ mock }) => mock.calls.flatMap(([text]) => text.split(/[\r\n]/)).filter(Boolean));
  vi.restoreAllMocks();
  return { out, err };
}

test('does nothing outside GitHub Actions', async () => {
  vi.stubEnv('GITHUB_ACTIONS', undefined);
  expect(await printed(MIXED)).toEqual({ out: [], err: [] });
  expect(existsSync(summary)).toBe(false);
});

test('annotates what breaks the build, and adds to the summary', async () => {
  writeFileSync(summary, 'Earlier.');
  const { out } = await printed(MIXED);
  expect(out.map((line) => line.split('::')[1])).toEqual([
    'error title=Baseline',
    'error title=Not run',
    'error title=FAIL a/fails[slow] on aws',
    'error title=INCONCLUSIVE b/stuck on aws',
    'error title=ERROR b/crashes on aws',
    'error title=FLAKY b/varies on aws',
    'notice title=KNOWN b/listed on aws',
  ]);
  expect(out[4]).toMatch(/::It exited\.%0Apanic: nil$/);
  expect(readFileSync(summary, 'utf8')).toMatch(/^Earlier\.\n.*## scalesafe: Failed/s);
});

test('leaves standard output to the JSON', async () => {
  expect(await printed(MIXED, 'json')).toEqual({ out: [], err: (await printed(MIXED)).out });
});

test('points at a contract only if it lies in the repository', async () => {
  const at = (file) => result({ verdict: 'fail', source: { file, line: 3 } });
  const { out } = await printed(report([at(join(folder, 'a, b/c.yaml')), at(join(folder, '../c.yaml'))]));
  expect(out[0]).toContain(',file=a%2C b/c.yaml,line=3::');
  expect(out[1]).not.toContain('file=');
});

test('names in the last annotation those that GitHub would drop', async () => {
  const failures = Array.from({ length: 12 }, (_, index) => result({ contract: `a/${index}`, verdict: 'fail' }));
  const { out } = await printed(report(failures));
  expect(out).toHaveLength(10);
  expect(out[9]).toBe('::error title=3 more::FAIL a/9 on aws%0AFAIL a/10 on aws%0AFAIL a/11 on aws');
});

test('lets no text become a command or a property', async () => {
  vi.stubEnv('GITHUB_WORKSPACE', process.cwd());
  const { out } = await printed(SPITEFUL);
  expect(out).toHaveLength(4);
  for (const line of out) {
    expect(line).toMatch(/^::(error|notice) title=[^:,]*(,file=[^:,]*,line=1)?::\P{Cc}*$/u);
    expect(line).not.toContain('##[');
    expect(line).toContain('injected %250A');
  }
});

test('only warns of a summary that cannot be written', async () => {
  vi.stubEnv('GITHUB_STEP_SUMMARY', folder);
  expect((await printed(report([result()]))).err).toEqual([expect.stringContaining('Cannot write the job summary')]);
});

describe('the action', () => {
  const { steps } = parse(readFileSync(bundled('action.yml'), 'utf8')).runs;

  test('interpolates nothing into a script', () => {
    expect(steps.filter(({ run }) => run?.includes('${{'))).toEqual([]);
  });

  test('hands each input over as it is, and keeps the exit code', () => {
    const { run, env } = steps.find(({ id }) => id === 'run');
    writeFileSync(join(folder, 'node'), '#!/bin/sh\nprintf "%s\\n" "$@"\nexit 3\n', { mode: 0o755 });
    const { status, stdout } = spawnSync('bash', ['-eo', 'pipefail', '-c', run], {
      encoding: 'utf8',
      env: {
        ...Object.fromEntries(Object.keys(env).map((name) => [name, ''])),
        PATH: `${folder}:${process.env.PATH}`,
        GITHUB_OUTPUT: join(folder, 'output'),
        ACTION_PATH: '/an action',
        INPUT_BINARY: './a b"; $(false)',
        INPUT_ARGS: '--repeat=3\r\n\n--fail-fast\n',
        INPUT_CONTRACTS: 'my contracts/*\n  a/b[c]',
      },
    });
    expect(stdout.trimEnd().split('\n')).toEqual([
      ...['/an action/dist/harness/cli/main.js', 'run', '--binary=./a b"; $(false)', '--repeat=3', '--fail-fast'],
      ...['--', 'my contracts/*', 'a/b[c]'],
    ]);
    expect([status, readFileSync(join(folder, 'output'), 'utf8')]).toEqual([3, 'exit-code=3\n']);
  });
});
