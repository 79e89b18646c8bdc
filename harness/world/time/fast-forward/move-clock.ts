import fs from 'node:fs';
import { TIMEOUTS } from '../../../model/timeouts.ts';
import { statFields } from '../../../system/processes/family.ts';
import { block } from './pause.ts';
import { watchThreads } from './threads.ts';
import { int64, patchFor } from './vdso.ts';

/** A process whose clock follows the offset that it is given. */
export interface MovedClock {
  /** Returns false if the process has ended, or has replaced itself with another program. */
  setOffset(offset: bigint): boolean;
  close(): void;
}

/**
 * Gives a descendant of this process a clock of its own. A parent may write its child's memory, and the page that it
 * writes becomes private to that child, so this needs no privilege and leaves the program's file as it is.
 *
 * It blocks, so that the harness can answer no request before the process has the run's time. A paused process
 * stays paused.
 */
export function moveClock(pid: number, offset: bigint, isPaused = false): MovedClock {
  const { memory, offsetAt } = whileStopped(pid, isPaused, (start, end) => {
    const memory = fs.openSync(`/proc/${pid}/mem`, 'r+');
    try {
      const { writes, offsetAt } = patchFor(readAt(memory, start, end - start), offset);
      for (const { at, bytes } of writes) {
        fs.writeSync(memory, bytes, 0, bytes.length, start + at);
        if (!readAt(memory, start + at, bytes.length).equals(bytes)) throw new Error('the write had no effect');
      }
      return { memory, offsetAt: start + offsetAt };
    } catch (error) {
      fs.closeSync(memory);
      throw error;
    }
  });
  return {
    setOffset: (next) => fs.writeSync(memory, int64(next), 0, 8, offsetAt) === 8,
    close: () => fs.closeSync(memory),
  };
}

function readAt(memory: number, address: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  fs.readSync(memory, bytes, 0, length, address);
  return bytes;
}

/** Stops the process at a moment when no thread is inside the vDSO, where it would resume in the middle of new code. */
function whileStopped<T>(pid: number, stayStopped: boolean, work: (start: number, end: number) => T): T {
  const threads = watchThreads(pid);
  const deadline = performance.now() + TIMEOUTS.stopProcess;
  try {
    for (; performance.now() < deadline; block(0.2)) {
      process.kill(pid, 'SIGSTOP');
      if (!isStopped(pid)) continue;
      const [start, end] = vdsoOf(pid);
      if (threads.all()?.every(({ address = start }) => address < start || address >= end)) return work(start, end);
      process.kill(pid, 'SIGCONT');
    }
    throw new Error('it did not stop when asked');
  } finally {
    threads.close();
    if (!stayStopped) process.kill(pid, 'SIGCONT');
  }
}

function isStopped(pid: number): boolean {
  const states = fs.readdirSync(`/proc/${pid}/task`).map((id) => stateOf(`/proc/${pid}/task/${id}/stat`));
  if (states[0] === 'Z') throw Object.assign(new Error('it has ended'), { code: 'ESRCH' });
  return states.every((state) => state === 'T');
}

const stateOf = (file: string) => statFields(file)[0];

function vdsoOf(pid: number): [start: number, end: number] {
  const [, start, end] = /^(\w+)-(\w+) .*\[vdso\]$/m.exec(fs.readFileSync(`/proc/${pid}/maps`, 'latin1')) ?? [];
  if (start === undefined || end === undefined) throw new Error('it has no vDSO');
  return [Number.parseInt(start, 16), Number.parseInt(end, 16)];
}
