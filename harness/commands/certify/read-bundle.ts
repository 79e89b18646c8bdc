import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../../model/limits.ts';
import { UsageError } from '../../model/usage-error.ts';

export interface Bundle {
  read(path: string, maxBytes?: number): Buffer;
  /** The files in the bundle that have not been read so far. */
  unread(): string[];
}

/**
 * Opens a bundle. Only regular files found by walking its folder can be read, so no path, link or pipe can lead outside
 * it.
 */
export function openBundle(folder: string): Bundle {
  const found = new Map<string, boolean>();
  const asked = new Set<string>();
  (function walk(prefix: string) {
    for (const entry of readdirSync(join(folder, prefix), { withFileTypes: true })) {
      if (entry.isDirectory()) walk(`${prefix}${entry.name}/`);
      else found.set(prefix + entry.name, entry.isFile());
    }
  })('');

  return {
    read(path, maxBytes = LIMITS.journalBytes) {
      asked.add(path);
      const link = [...found].find(([other, plain]) => !plain && `${path}/`.startsWith(`${other}/`))?.[0];
      if (link) throw new UsageError(`${link}: this is a link or a special file, which is never followed.`);
      if (!found.has(path)) throw new UsageError(`${path}: it is missing.`);
      const { size } = lstatSync(join(folder, path));
      if (size > maxBytes) throw new UsageError(`${path}: it has ${size} bytes, and the limit is ${maxBytes}.`);
      return readFileSync(join(folder, path));
    },
    unread: () => [...found.keys()].filter((path) => !asked.has(path)).sort(),
  };
}
