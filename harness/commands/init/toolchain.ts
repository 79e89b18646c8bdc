import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, posix, resolve } from 'node:path';

/** How CI comes by the controller's program. */
export interface Toolchain {
  language?: 'go' | 'python' | 'node' | 'rust';
  /** The go.mod that names the version of Go, relative to the project's root. */
  goMod?: string;
  /** The program that runs the controller, if that is a script. */
  interpreter?: string;
  /** A shell command, in which `$BINARY` is the program's path. It is absent if nothing is known to need building. */
  build?: string;
}

/** Where cluster-autoscaler, Cluster API and kubebuilder's projects keep their main package. */
const MAIN_PACKAGES = ['.', 'cluster-autoscaler', 'core', 'cmd'];
const LARGEST_SCRIPT = 1024 * 1024;

/** Guesses the toolchain, first from the program itself and then from the project's files. Every preset is Go. */
export function toolchainOf(root: string, binary: string, hasPreset: boolean): Toolchain {
  const has = (path: string) => existsSync(join(root, path));
  const shebang = shebangOf(resolve(root, binary));
  const project = has('pyproject.toml') || has('setup.py') ? 'pip install .' : undefined;
  const python = {
    language: 'python',
    build: has('requirements.txt') ? 'pip install -r requirements.txt' : project,
  } as const;
  if (binary.endsWith('.py')) return { ...python, interpreter: 'python3' };
  if (shebang.includes('python')) return python;
  if (/\.[cm]?js$/.test(binary)) {
    const build = has('package.json') ? 'npm install && npm run build --if-present' : undefined;
    return { language: 'node', interpreter: 'node', build };
  }
  if (shebang) return python.build ? python : {};
  if (hasPreset || has('go.mod')) return go(root, has);
  if (has('Cargo.toml')) {
    const built = quoted(`target/release/${basename(binary)}`);
    const copy = binary.startsWith('target/release/') ? '' : ` && install -D ${built} "$BINARY"`;
    return { language: 'rust', build: `cargo build --release${copy}` };
  }
  return python.build ? python : {};
}

function go(root: string, has: (path: string) => boolean): Toolchain {
  const commands = has('cmd') ? readdirSync(join(root, 'cmd')).map((name) => `cmd/${name}`) : [];
  const main = [...MAIN_PACKAGES, ...commands.sort()].find((folder) => has(`${folder}/main.go`)) ?? '.';
  const goMod = [posix.join(main, 'go.mod'), 'go.mod'].find(has);
  const build = main === '.' ? 'go build -o "$BINARY" .' : `go build -C ${quoted(main)} -o "$PWD/$BINARY" .`;
  return { language: 'go', goMod, build };
}

function shebangOf(path: string): string {
  const found = existsSync(path) ? statSync(path) : undefined;
  if (!found?.isFile() || found.size > LARGEST_SCRIPT) return '';
  return /^#!.*/.exec(readFileSync(path, 'latin1'))?.[0] ?? '';
}

/** One word for a POSIX shell. */
export const quoted = (word: string): string => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
