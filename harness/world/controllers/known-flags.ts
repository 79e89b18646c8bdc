import { TIMEOUTS } from '../../model/timeouts.ts';
import type { Launcher } from './launcher.ts';

/** Asks the program itself which flags it has, because few controllers can tell their version. */
export async function knownFlags(
  launcher: Launcher,
  command: readonly string[],
  flags: readonly string[],
): Promise<string[]> {
  if (flags.length === 0) return [];
  const listed = new Set<string>();
  const home = await launcher.open();
  try {
    const onLine = (line: string) => listed.add(/^\s*(?:-\w, )?--?([\w-]+)/.exec(line)?.[1] ?? '');
    const child = await home.launch([...command, '--help'], home.env, onLine);
    const timer = setTimeout(child.kill, TIMEOUTS.help);
    await child.exited;
    clearTimeout(timer);
  } finally {
    await home.close();
  }
  return flags.filter((flag) => listed.has(flag.replace(/^--?/, '').split('=')[0] ?? flag));
}
