import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import { bundled } from '../../system/files/bundled.ts';

const FOLDER = 'harness/reports/html';
const IMPORT = /^import\s*(\{[^}]*\})\s*from '(\.[^']+)\.[jt]s';/gm;
const EXPORT = /^export\s+((?:async )?function|const) (\w+)/gm;

/** The build has JavaScript beside this file. A checkout has only the source, and its development tools. */
async function load(module: string): Promise<string> {
  const built = new URL(`${module}.js`, import.meta.url);
  if (existsSync(built)) return readFile(built, 'utf8');
  const { transform } = await import('sucrase');
  const source = await readFile(bundled(FOLDER, `${module}.ts`), 'utf8');
  return transform(source, { transforms: ['typescript'], disableESTransforms: true }).code;
}

/**
 * Joins a module and those that it imports into one script, because a page that is one file cannot import.
 * It knows what the page's code uses: named imports of relative files, and exported functions and constants.
 */
export async function linkScript(entry: string): Promise<string> {
  const linked = new Map<string, string>();
  async function link(module: string) {
    if (linked.has(module)) return;
    const source = await load(module);
    const resolve = (path: string) => posix.join(posix.dirname(module), path);
    for (const [, , path = ''] of source.matchAll(IMPORT)) await link(resolve(path));
    const exported = [...source.matchAll(EXPORT)].map(([, , name]) => name);
    const body = source
      .replace(IMPORT, (_, names, path) => `const ${names} = modules['${resolve(path)}'];`)
      .replace(EXPORT, '$1 $2');
    linked.set(module, `modules['${module}'] = (() => {\n${body}\nreturn { ${exported.join(', ')} };\n})();`);
  }
  await link(entry);
  return ['const modules = {};', ...linked.values()].join('\n');
}
