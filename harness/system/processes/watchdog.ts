import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { OWN_MARKS } from './family-mark.ts';

// The watchdog's script. Each line of its input lists all the process groups to guard. The input ends when the harness
// does, even by SIGKILL, and the script then kills the groups on the last line, and any marked process that has left them.
const SCRIPT = `
trap '' INT TERM HUP
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
[ -n "$groups" ] || exit
for file in $(grep -lsF "$1" /proc/[0-9]*/environ); do file=\${file#/proc/}; kill -s KILL "\${file%/*}"; done
`;

const groups = new Set<number>();
let input: Socket | undefined;

/**
 * Ensures that a process group is killed when this process ends, however it ends. Returns a function that cancels this.
 */
export function guardGroup(group: number): () => void {
  groups.add(group);
  report();
  return () => {
    groups.delete(group);
    report();
  };
}

function report() {
  input ??= startWatchdog();
  input.write(`${[...groups].join(' ')}\n`);
}

function startWatchdog(): Socket {
  const child = spawn('/bin/sh', ['-c', SCRIPT, 'scalesafe-watchdog', OWN_MARKS], {
    detached: true,
    cwd: '/',
    env: {},
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const pipe = child.stdin as Socket;
  const replaceLater = () => {
    if (input === pipe) input = undefined;
  };
  child.on('error', replaceLater).on('exit', replaceLater).unref();
  return pipe.on('error', replaceLater).unref();
}
