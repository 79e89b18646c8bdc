import { createHash } from 'node:crypto';
import { readlinkSync } from 'node:fs';
import { hostname } from 'node:os';

/** A process id means something only on one host and in one PID namespace, and CI jobs share engines across both. */
const PLACE = createHash('sha256').update(`${hostname()} ${pidNamespace()}`).digest('hex').slice(0, 6);

/** Names this process in whatever it might leave behind. Valid in file names, DNS labels and label values. */
export const OWNER = `${PLACE}-${process.pid}`;

/** Whether an owner has certainly ended. One from another machine never has. */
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
