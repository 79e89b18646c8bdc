import { existsSync, mkdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { UsageError } from '../../model/usage-error.ts';
import { OWNER } from './owner.ts';
import { runToEnd } from './run-to-end.ts';
import { makeScratchDirectory } from './scratch-directory.ts';
import { startProcess } from './start-process.ts';

const PATIENT = { timeout: 30_000 };
const node = (script, ...args) => [process.execPath, '--input-type=module', '-e', script, ...args];
const shell = (script) => ['/bin/sh', '-c', script];

async function start(command) {
  const lines = [];
  const running = await startProcess({ command, env: process.env, onLine: (line) => lines.push(line) });
  onTestFinished(() => running.stop(0));
  await expect.poll(() => lines.length, PATIENT).toBeGreaterThan(0);
  return { ...running, lines };
}

/** An orphan stays a zombie for as long as nothing reaps it. */
async function isRunning(pid) {
  const { stdout } = await runToEnd({ command: ['ps', '-o', 'stat=', '-p', String(pid)], env: process.env });
  return /^\s*[^Z\s]/.test(stdout.join(''));
}

describe('startProcess', () => {
  it('passes on exactly the arguments and environment given', async () => {
    const { stdout } = await runToEnd({ command: ['/usr/bin/env', 'B=$HOME; *'], env: { A: '1' } });
    expect(stdout).toEqual(['A=1', 'B=$HOME; *']);
  });

  it('reports every line of both streams, cut to a bound, before the exit', async () => {
    const script = `console.error('err\\r'); process.stdout.write('é'.repeat(1e6) + '\\nunfinished'); process.exitCode = 3`;
    expect(await runToEnd({ command: node(script), env: {} })).toEqual({
      succeeded: false,
      how: 'exit code 3',
      stdout: [`${'é'.repeat(8192)}…`, 'unfinished'],
      stderr: ['err'],
    });
  });

  it.each([
    [['no-such-program'], undefined, 'not on PATH'],
    [['/no/such/program'], undefined, 'no such file'],
    [[import.meta.filename], undefined, 'not an executable file'],
    [['/bin/sh'], '/no/such/folder', 'working directory'],
    [[], undefined, 'command is empty'],
  ])('explains why %j cannot start', async (command, cwd, cause) => {
    const error = await startProcess({ command, cwd, env: {}, onLine() {} }).catch((error) => error);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toContain(cause);
  });

  it('lets a paused process shut down', async () => {
    const { signal, stop, exited } = await start(shell('trap "exit 7" TERM; echo ready; while :; do sleep 0.1; done'));
    signal('SIGSTOP');
    await stop(60_000);
    expect(await exited).toBe('exit code 7');
  });

  it('kills one that ignores SIGTERM, and its children', async () => {
    const { stop, exited, lines } = await start(shell('trap "" TERM; sleep 600 & echo $!; wait'));
    expect(await isRunning(lines[0])).toBe(true);
    await stop(50);
    expect(await exited).toBe('signal SIGKILL');
    await expect.poll(() => isRunning(lines[0]), PATIENT).toBe(false);
  });

  it('ends the children of one that exits', async () => {
    const { exited, lines } = await start(shell('sleep 600 & echo $!'));
    expect(await exited).toBe('exit code 0');
    await expect.poll(() => isRunning(lines[0]), PATIENT).toBe(false);
  });

  it('leaves no process when the harness is killed, and no directory once the next one runs', async () => {
    // Only Linux can find a daemon.
    const DETACH = process.platform === 'linux' ? 'setsid' : '';
    const harness = `
      const { createViteServer } = await import('vitest/node');
      const vite = await createViteServer({ configFile: false, logLevel: 'silent', server: { middlewareMode: true, ws: false, watch: null } });
      const { startProcess } = await vite.ssrLoadModule('${import.meta.dirname}/start-process.ts');
      const { makeScratchDirectory } = await vite.ssrLoadModule('${import.meta.dirname}/scratch-directory.ts');
      const { path } = await makeScratchDirectory();
      const command = ['/bin/sh', '-c', 'trap "" TERM; sleep 600 & echo $$ $! $(${DETACH} sleep 600 >/dev/null & echo $!); wait'];
      await startProcess({ command, env: process.env, wholeFamily: true, onLine: (pids) => console.log(path, pids) });`;
    const killed = await start(node(harness));
    const [directory, ...pids] = killed.lines[0].split(' ');
    const running = () => Promise.all(pids.map(isRunning));
    expect([existsSync(directory), await running()]).toEqual([true, [true, true, true]]);
    killed.signal('SIGKILL');
    await killed.exited;
    await expect.poll(running, PATIENT).toEqual([false, false, false]);

    const living = join(tmpdir(), `scalesafe-scratch-${OWNER}-living`);
    mkdirSync(living);
    onTestFinished(() => rm(living, { recursive: true }));
    await (await makeScratchDirectory()).remove();
    expect([existsSync(directory), existsSync(living)]).toEqual([false, true]);
  });
});
