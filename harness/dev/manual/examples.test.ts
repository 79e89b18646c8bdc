import { execFile } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { bundled } from '../../system/files/bundled.ts';
import { findYaml } from '../../system/files/find-yaml.ts';
import { readYaml } from '../../system/files/read-yaml.ts';
import { MAIN } from '../testing/cli.ts';
import { scratch } from '../testing/scratch.ts';

// On these pages a fenced block that starts with a file's name is that file, and each line of an `sh` block is a
// command, which must end with exit code 0 or the one that its comment gives. Indented blocks need a real controller.
const RUNNABLE = [
  'README.md',
  ...['contracts', 'controllers', 'ci', 'library', 'incidents', 'import'].map((name) => `docs/${name}.md`),
];
const PAGES = ['README.md', ...readdirSync(bundled('docs'), { recursive: true }).map((name) => `docs/${name}`)].filter(
  (name) => name.endsWith('.md'),
);

const textOf = (page) => readFileSync(bundled(page), 'utf8');

/** A project in which the package is installed. */
function project() {
  const at = scratch({ 'bin/scalesafe': `#!/bin/sh\nexec '${process.execPath}' '${MAIN}' "$@"\n` });
  chmodSync(at('bin/scalesafe'), 0o755);
  mkdirSync(at('node_modules'));
  symlinkSync(bundled('examples'), at('examples'));
  symlinkSync(bundled(), at('node_modules/scalesafe'));
  for (const name of ['.bin', 'msw', 'vitest']) symlinkSync(bundled('node_modules', name), at('node_modules', name));
  return at;
}

test.each(RUNNABLE)('the examples of %s work', async (page) => {
  const at = project();
  const env = { PATH: `${at('bin')}:${process.env.PATH}`, HOME: at() };
  expect.hasAssertions();
  for (const [, language, body] of textOf(page).matchAll(/^```(\w+)\n(.*?)^```/gms)) {
    const file = /^(?:#|\/\/) ([\w.-]+\.\w+)\n/.exec(body)?.[1];
    if (file) writeFileSync(at(file), body);
    if (language !== 'sh') continue;
    for (const line of body.trim().split('\n')) {
      const { code, output } = await new Promise((resolve) => {
        execFile('sh', ['-c', line], { cwd: at(), env }, (error, out, err) =>
          resolve({ code: error?.code ?? 0, output: out + err }),
        );
      });
      expect(code, `${line}\n${output}`).toBe(Number(/# exit code (\d)/.exec(line)?.[1] ?? 0));
    }
  }
});

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const targets = [...textOf(page).matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, path]) => path);
  expect(targets.filter((path) => !existsSync(join(dirname(bundled(page)), path)))).toEqual([]);
});

test('the JSON Schemas accept every bundled file, and refuse a misspelt step', () => {
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const load = (name) => ajv.compile(JSON.parse(readFileSync(bundled(`schemas/${name}.schema.json`), 'utf8')));
  const contract = load('contract');
  const schemas = {
    Contract: contract,
    Incident: contract,
    Invariant: load('invariant'),
    Controller: load('controller'),
  };
  const sources = ['suites', 'fixtures/controllers'].flatMap((folder) => findYaml(bundled(folder))).flatMap(readYaml);
  expect(sources.filter(({ data }) => !schemas[data.kind](data)).map(({ file }) => file)).toEqual([]);
  expect(contract({ ...sources[0].data, steps: [{ stal: {} }] })).toBe(false);
});
