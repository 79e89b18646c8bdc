import { createHash } from 'node:crypto';
import { readlinkSync } from 'node:fs';
import { hostname } from 'node:os';

/**
 * Identifies this host and PID namespace. A process id is meaningful only within them, and CI jobs on different hosts
 * or in different namespaces may share a container engine.
 */
const PLACE = createHash('sha256').update(`${hostname()} ${pidNamespace()}`).digest('hex').slice(0, 6);

/**
 * Identifies this process on resources that it might leave behind. It is valid in file names, DNS labels and label
 * values.
 */
export const OWNER = `${PLACE}-${process.pid}`;

/**
 * Whether an owner's process has certainly ended. One on another machine cannot be checked, so it counts as running.
 */
export function hasEnded(owner: string): boolean {
  const pid = new RegExp(`^${PLACE}-([1-9]\\d*)$`).exec(owner)?.[1];
  if (pid === undefined) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

function pidNamespace(): string {
  try {
    return readlinkSync('/proc/self/ns/pid');
  } catch {
    return '';
  }
}
