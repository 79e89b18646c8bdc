import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The package's own folder. The source and the build lie at different depths below it. */
const ROOT = (() => {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'package.json')) && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
})();

export const bundled = (...path: string[]): string => join(ROOT, ...path);

export const manifest = (): { version: string; description: string } =>
  JSON.parse(readFileSync(bundled('package.json'), 'utf8'));
