import { readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { UsageError } from '../../model/usage-error.ts';

const NOT_THE_USERS = new Set(['node_modules', '.git']);

/**
 * Lists the files in and below a folder, in a fixed order. Links are followed, and whatever can be reached in several
 * ways is listed once, so a loop of links ends. `hidden()` lists the rest: files that only a name with a leading dot
 * leads to.
 */
export function walkFolder(folder: string): { visible: string[]; hidden(): string[] } {
  const seen = new Set<string>();
  const dotted: string[] = [];

  function walk(path: string, isHidden: boolean): string[] {
    try {
      const real = realpathSync.native(path);
      const isFolder = statSync(real).isDirectory();
      // Callers choose files by their extension, so a link with another one is not the same file to them.
      const identity = isFolder ? real : `${real}\0${extname(path)}`;
      if (seen.has(identity)) return [];
      seen.add(identity);
      if (!isFolder) return [path];
      const names = readdirSync(path).filter((name) => !NOT_THE_USERS.has(name));
      return names.sort().flatMap((name) => {
        if (isHidden || !name.startsWith('.')) return walk(join(path, name), isHidden);
        dotted.push(join(path, name));
        return [];
      });
    } catch (error) {
      // Editors lock a file with a hidden link that leads nowhere, so nothing hidden is an error.
      if (isHidden) return [];
      throw error instanceof UsageError ? error : unreadable(path, error as NodeJS.ErrnoException);
    }
  }

  return { visible: walk(folder, false), hidden: () => dotted.flatMap((path) => walk(path, true)) };
}

function unreadable(path: string, { code }: NodeJS.ErrnoException): UsageError {
  if (code === 'ELOOP') return new UsageError(`${path}: this link leads back to itself. Repair it, or remove it.`);
  const target = code === 'ENOENT' && targetOf(path);
  if (target) return new UsageError(`${path}: this links to ${target}, which does not exist. Repair it, or remove it.`);
  if (code === 'ENOENT') return new UsageError(`${path}: there is no such folder. Check the path.`);
  return new UsageError(`${path}: this cannot be read (${code}). Check its permissions, and those of its folder.`);
}

/** Where a symbolic link points, or undefined if the path is not one. */
export function targetOf(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}
