import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** The YAML files in and below a folder, in a fixed order. Hidden folders and installed packages are passed over. */
export function findYaml(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? findYaml(path) : /\.ya?ml$/i.test(entry.name) ? [path] : [];
    });
}
