import { existsSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { UsageError } from '../../model/usage-error.ts';

/**
 * Where the workflow gets scalesafe. It is never asked for by name, because that name in the public registry is not
 * ours, and whoever holds it could run code in the user's CI.
 */
export interface Source {
  /** A URL, or a tarball relative to the project's root. Without one it comes from the project's own lock file. */
  address?: string;
  /** What the user has to do before that works. */
  todo?: string;
}

const IS_URL = /^(git\+(https|ssh|file):\/\/|https:\/\/|github:|gitlab:|bitbucket:|git@)\S+$/;
const IS_TARBALL = /\.(tgz|tar\.gz)$/;

export const HOW_TO_DEPEND = 'Run npm install --save-dev with the git URL or tarball of scalesafe';

export function sourceOf(root: string, given: string | undefined): Source {
  if (given !== undefined) return { address: addressOf(root, given) };
  const declared = declaredIn(join(root, 'package.json'))?.replace(/^file:/, '');
  if (declared === undefined)
    return { todo: `${HOW_TO_DEPEND}, and commit package.json and its lock file. Or use init --source.` };
  if (!IS_URL.test(declared) && !IS_TARBALL.test(declared))
    return {
      todo: `package.json takes scalesafe from "${declared}", which may not be your own copy. ${HOW_TO_DEPEND}.`,
    };
  if (existsSync(join(root, 'package-lock.json'))) return {};
  return { address: IS_URL.test(declared) ? declared : `./${relative(root, resolve(root, declared))}` };
}

function addressOf(root: string, given: string): string {
  if (IS_URL.test(given)) return given;
  if (!IS_TARBALL.test(given) || !existsSync(given)) {
    throw new UsageError(
      `--source: "${given}" is neither a URL nor a tarball that exists. Give git+https://..., or the file that \`npm pack\` wrote.`,
    );
  }
  const path = relative(root, resolve(given));
  if (path.startsWith('..'))
    throw new UsageError(`--source: ${given} is outside the repository, so CI would not have it. Move it inside.`);
  // Without the dot, npm would take `vendor/x.tgz` for a repository on GitHub.
  return `./${path}`;
}

function declaredIn(manifest: string): string | undefined {
  if (!existsSync(manifest)) return undefined;
  try {
    const { dependencies, devDependencies } = JSON.parse(readFileSync(manifest, 'utf8'));
    const declared = devDependencies?.scalesafe ?? dependencies?.scalesafe;
    return typeof declared === 'string' ? declared : undefined;
  } catch (error) {
    throw new UsageError(
      `${manifest}: this cannot be read (${(error as Error).message}). Correct it, or give --source.`,
    );
  }
}
