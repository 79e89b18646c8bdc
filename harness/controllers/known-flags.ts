import { startProcess } from '../processes/start-process.ts';

const HELP_TIMEOUT_MS = 20_000;

/** Asks the program itself which flags it has, because few controllers can tell their version. */
export async function knownFlags(command: readonly string[], flags: readonly string[]): Promise<string[]> {
  if (flags.length === 0) return [];
  const listed = new Set<string>();
  const child = await startProcess({
    command: [...command, '--help'],
    env: { PATH: process.env.PATH },
    onLine: (line) => listed.add(/^\s*(?:-\w, )?--?([\w-]+)/.exec(line)?.[1] ?? ''),
  });
  const timer = setTimeout(() => child.signal('SIGKILL'), HELP_TIMEOUT_MS);
  await child.exited;
  clearTimeout(timer);
  return flags.filter((flag) => listed.has(flag.replace(/^--?/, '').split('=')[0] ?? flag));
}
