import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { bundled } from '../../system/files/bundled.ts';

/**
 * The code in browser/ as one script, because a page that is a single file cannot import modules.
 *
 * `npm run build` bundles it and puts the result beside this module, so an installed copy needs no bundler. The tests
 * run this module from the source tree, where no bundle exists; they get one made from the present source.
 */
export async function pageScript(): Promise<string> {
  const built = new URL('browser.min.js', import.meta.url);
  if (existsSync(built)) return readFile(built, 'utf8');
  const { build } = await import('rolldown');
  const input = bundled('harness/reports/html/browser/main.ts');
  const { output } = await build({ input, write: false, output: { minify: true } });
  return output[0].code;
}
