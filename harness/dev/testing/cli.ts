import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { bundled } from '../../system/files/bundled.ts';

/** The built command, which `npm test` builds first. */
export const MAIN = bundled('dist/harness/cli/main.js');

export function startCli(args, { cwd = undefined, env = {}, through = [] } = {}) {
  const [program, ...rest] = [...through, process.execPath, MAIN, ...args];
  const child = spawn(program, rest, { cwd, env: { PATH: process.env.PATH, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].on('data', (chunk) => {
      output[name] += chunk;
    });
  }
  return { child, output, ended: once(child, 'close').then(([code]) => ({ code, ...output })) };
}

export const cli = (args, options = {}) => startCli(args, options).ended;

/** Whether a process is still running. A zombie, which has ended but has not been reaped, counts as ended. */
export function isAlive(pid) {
  return /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', `${pid}`], { encoding: 'utf8' }).stdout.trim());
}
