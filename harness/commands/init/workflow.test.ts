import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { scratch } from '../../dev/testing/scratch.ts';
import { findProgram } from '../../system/processes/find-program.ts';
import { loadControllerFile, presets } from '../../world/controllers/controller-file.ts';
import { init } from './init.ts';

const WORKFLOW = '.github/workflows/scalesafe.yml';
const GIT_URL = 'git+https://git.example/us/scalesafe.git#v1';
const PRESETS = [...presets().keys()].filter((name) => loadControllerFile(name).platform);
const STAND_INS = ['npm', 'go', 'pip', 'cargo', 'install', 'sudo', 'scalesafe'];

/** Runs `init` among these files. `step` runs one step of its workflow, with tools that only print their arguments. */
async function initialised(options, files = {}) {
  const tools = STAND_INS.map((name) => [`tools/${name}`, `#!/bin/sh\necho ${name} "$@"\n`]);
  const at = scratch({ ...files, ...Object.fromEntries(tools) });
  for (const [path] of tools) chmodSync(at(path), 0o755);
  const result = await init(at(), typeof options === 'function' ? options(at) : options);
  const text = readFileSync(at(WORKFLOW), 'utf8');
  const { env, jobs } = parse(text);
  function step(name) {
    const found = jobs.contracts.steps.find((one) => one.name?.includes(name));
    const runner = { PATH: `${at('tools')}:${process.env.PATH}`, GITHUB_PATH: at('path'), RUNNER_TEMP: '/temp' };
    const { status, stdout } = spawnSync('bash', ['--norc', '-ec', found.run], {
      cwd: at(),
      env: { ...runner, ...env, ...found.env },
      encoding: 'utf8',
    });
    return `${stdout.trim().replaceAll(at(), '.')}${status === 0 ? '' : ' (failed)'}`;
  }
  return { ...result, at, text, step, controller: readFileSync(at('scalesafe/controller.yaml'), 'utf8') };
}

const dependingOn = (scalesafe) => ({ 'package.json': JSON.stringify({ devDependencies: { scalesafe } }) });

test.each([
  ['a git URL', { source: GIT_URL }, {}, `npm install --prefix /temp/scalesafe ${GIT_URL}`],
  ['the lock file', {}, { ...dependingOn(GIT_URL), 'package-lock.json': '{"node_modules/scalesafe": {}}' }, 'npm ci'],
  [
    'a tarball in package.json',
    {},
    dependingOn('file:vendor/s.tgz'),
    'npm install --prefix /temp/scalesafe ./vendor/s.tgz',
  ],
])('scalesafe is installed from %s', async (_name, options, files, command) => {
  const { step, text, todo } = await initialised({ controller: 'gardener-mcm', ...options }, files);
  expect([step('scalesafe'), todo]).toEqual([command, []]);
  expect(text).not.toMatch(/npx|npm exec|scalesafe@/);
});

test('with no copy of its own the workflow fetches nothing, and both it and init say what to do', async () => {
  const { step, todo } = await initialised({ controller: 'gardener-mcm' });
  expect(step('scalesafe')).toMatch(/^::error::Run npm install --save-dev .*\(failed\)$/);
  expect(todo).toEqual([expect.stringContaining('git URL or tarball')]);
  expect((await initialised({ controller: 'gardener-mcm' }, dependingOn('^0.1.0'))).todo[0]).toContain('"^0.1.0"');
});

test.each(['scalesafe', 'scalesafe@0.1.0', 'npm:scalesafe', 'missing.tgz', ''])(
  '--source "%s" is refused',
  async (source) => {
    await expect(initialised({ platform: 'aws', source })).rejects.toThrow('neither a URL nor a tarball');
  },
);

test.each(PRESETS)('the gate for %s has all that the preset needs', async (controller) => {
  const { step, next } = await initialised({ controller }, { 'core/config/crd/bases/a.yaml': '' });
  const { needsCrds, needsRealCluster, summary } = loadControllerFile(controller);
  for (const command of [step('Run the contracts'), next]) {
    const suites = /scalesafe run (.*) scalesafe\/contracts/.exec(command)[1].split(' ');
    expect(suites).toContain('safe-drain');
    expect(command.includes('--crds core/config/crd/bases')).toBe(Boolean(needsCrds));
    expect(command.includes('--cluster local')).toBe(Boolean(needsRealCluster));
    expect(/unshare.* --net/.test(command)).toBe(/network namespace/.test(summary));
  }
  expect(step('Run the contracts')).not.toContain('--map-root-user');
});

test.each([
  ['bin/c', { 'go.mod': '', 'main.go': '' }, 'go build -o bin/c .'],
  ['bin/c', { 'go.mod': '', 'cmd/manager/main.go': '' }, 'go build -C cmd/manager -o ./bin/c .'],
  ['c.py', { 'c.py': '', 'requirements.txt': '' }, 'pip install -r requirements.txt'],
  ['c', { c: '#!/usr/bin/env python3\n', 'pyproject.toml': '', 'go.mod': '' }, 'pip install .'],
  ['dist/c.js', { 'package.json': '{}' }, 'npm install\nnpm run build --if-present'],
  ['target/release/c', { 'Cargo.toml': '' }, 'cargo build --release'],
  ['c.sh', { 'c.sh': '#!/bin/sh\n' }, ''],
  ['bin/c', {}, '::error::There is no bin/c. Put the command that builds it into this step. (failed)'],
])('%s among %j is built by its own tools', async (binary, files, command) => {
  const { step, text, controller } = await initialised((at) => ({ platform: 'aws', binary: at(binary) }), files);
  const isGo = command.startsWith('go');
  expect(step('Build')).toBe(command);
  expect([text.includes('setup-go'), controller.includes('within seconds')]).toEqual([isGo, !isGo]);
});

test('--build gives the command, and a script gets its interpreter', async () => {
  const { step, controller } = await initialised((at) => ({
    platform: 'aws',
    binary: at('c.py'),
    build: 'echo "a: b"',
  }));
  expect([step('Build'), parse(controller).command]).toEqual(['a: b', ['python3', '../c.py']]);
});

test.skipIf(!findProgram('actionlint', process.env.PATH))('actionlint accepts every workflow', async () => {
  const projects = await Promise.all([
    ...PRESETS.map((controller) => initialised({ controller })),
    initialised({ platform: 'aws', source: GIT_URL }),
    initialised({ platform: 'aws' }, { 'requirements.txt': '' }),
  ]);
  const files = projects.map(({ at }) => at(WORKFLOW));
  expect(spawnSync('actionlint', files, { encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
});
