import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { bundled } from '../../system/files/bundled.ts';

/** `npm run build` puts the bundle beside this module, so an installed copy needs no bundler. */
const BUILT_SCRIPT = new URL('browser.min.js', import.meta.url);

/** Bundles the code in browser/ into one script, because a page that is a single file cannot import modules. */
async function bundleScript(): Promise<string> {
  const { build } = await import('rolldown');
  const input = bundled('harness/reports/html/browser/main.ts');
  const { output } = await build({ input, write: false, output: { minify: true } });
  return output[0].code;
}

let script: Promise<string> | undefined;

/** The tests run this module from the source tree, which holds no bundle. They get one made from the present source. */
export function pageScript(): Promise<string> {
  if (existsSync(BUILT_SCRIPT)) return readFile(BUILT_SCRIPT, 'utf8');
  script ??= bundleScript();
  return script;
}
