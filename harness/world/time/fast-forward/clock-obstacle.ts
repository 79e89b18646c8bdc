import { basename } from 'node:path';
import { startProcess } from '../../../system/processes/start-process.ts';
import { moveClock } from './move-clock.ts';
import { refusal } from './process-group.ts';
import { programKind } from './program-kind.ts';

/** Why this program's clock cannot be moved, if that can be told without starting it. */
export async function clockObstacleOf(program: string): Promise<string | undefined> {
  try {
    if (programKind(program) === 'other') return `${basename(program)} is not a Go program for Linux on x86-64`;
  } catch (error) {
    return `${basename(program)} cannot be read (${(error as Error).message})`;
  }
  return systemObstacle();
}

/** Why no program's clock can be moved on this machine, if that is so. It finds out by trying it on a child. */
export async function systemObstacle(): Promise<string | undefined> {
  const { platform, arch } = process;
  if (platform !== 'linux' || arch !== 'x64')
    return `clocks can be moved only on Linux on x86-64, and this is ${platform} on ${arch}`;
  // The shell stops itself, so that it is still there when it is tried.
  const child = await startProcess({
    command: ['/bin/sh', '-c', 'while :; do kill -STOP $$; done'],
    env: {},
    onLine() {},
  });
  try {
    moveClock(child.pid, 0n).close();
    return undefined;
  } catch (error) {
    return refusal(error).message;
  } finally {
    await child.stop(0);
  }
}
