// Loading a thousand small modules would be most of a short command's time, so the package ships a few bundled files.
// They all lie in one folder, where a module finds a worker's entry or the page's script beside itself.

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { defineConfig } from 'rolldown';

const BUNDLE = 'dist/bundle';

/** Each is reached through a file of the same path under dist/, beside its types. */
const PROGRAMS = { cli: 'harness/cli/main', reference: 'reference-impl/main' };
const LIBRARIES = {
  index: 'harness/index',
  platform: 'harness/platform',
  vitest: 'harness/vitest',
  fakes: 'fakes/index',
};
/** The entries of worker threads, and a module that a test preloads in order to shorten its timeout. */
const INTERNAL = {
  worker: 'harness/commands/explore/worker',
  'run-worker': 'harness/commands/run/run-worker',
  'endless-loop': 'harness/world/plugins/endless-loop',
};

/** These belong to the user's own process, or are large and seldom loaded. */
const EXTERNAL =
  /^(vitest|testcontainers|@kubernetes\/client-node|selfsigned|tar-stream|rolldown|playwright-core)($|\/)/;

function writeEntry(name, source, textFor) {
  const file = `dist/${source}.js`;
  mkdirSync(dirname(file), { recursive: true });
  const text = textFor(relative(dirname(file), `${BUNDLE}/${name}.js`));
  writeFileSync(file, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
}

const entries = {
  name: 'entries',
  writeBundle() {
    for (const [name, source] of Object.entries(PROGRAMS))
      writeEntry(name, source, (path) => `#!/usr/bin/env node\nimport '${path}';\n`);
    for (const [name, source] of Object.entries(LIBRARIES))
      writeEntry(name, source, (path) => `export * from '${path}';\n`);
  },
};

/** The licences of the bundled packages ask that their notices go wherever their code does. */
const licences = {
  name: 'licences',
  generateBundle(_options, bundle) {
    const modules = Object.values(bundle).flatMap(({ moduleIds = [] }) => moduleIds);
    const folders = new Set(modules.flatMap((id) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? []));
    const notices = [...folders].filter(existsSync).map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
      const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
      return [`${name} ${version} (${license})`, ...files.map((file) => readFileSync(join(folder, file), 'utf8'))].join(
        '\n\n',
      );
    });
    this.emitFile({ type: 'asset', fileName: 'LICENSES.txt', source: notices.sort().join('\n\n\n') });
  },
};

const forNode = { platform: 'node', external: EXTERNAL, transform: { target: 'node20' } };
const sources = Object.entries({ ...PROGRAMS, ...LIBRARIES, ...INTERNAL }).map(([name, path]) => [name, `${path}.ts`]);

export default defineConfig([
  {
    ...forNode,
    input: Object.fromEntries(sources),
    output: { dir: BUNDLE, cleanDir: true, keepNames: true },
    plugins: [entries, licences],
  },
  { input: 'harness/reports/html/browser/main.ts', output: { file: `${BUNDLE}/browser.min.js`, minify: true } },
  { ...forNode, input: 'harness/dev/bench/main.ts', output: { dir: 'dist/harness/dev/bench', cleanDir: true } },
]);
