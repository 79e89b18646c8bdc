import { TIMEOUTS } from '../../model/timeouts.ts';
import type { Launcher } from './launcher.ts';

/** The name of a flag, without its dashes and its value. */
export const flagName = (argument: string): string => argument.replace(/^--?/, '').split('=')[0] ?? argument;

/** Asks the program itself which flags it has, because few controllers can tell their version. */
export async function knownFlags(launcher: Launcher, command: readonly string[]): Promise<Set<string>> {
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
  listed.delete('');
  return listed;
}
