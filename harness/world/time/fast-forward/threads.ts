import { closeSync, existsSync, openSync, readdirSync, readSync } from 'node:fs';

/** What a thread is doing at one moment. */
export interface Thread {
  id: number;
  /**
   * `timer`: asleep, perhaps with a timeout. `child`: waiting for a child process. `input`: reading, or waiting for a
   * signal. `awake`: anything else, which includes waiting for a processor.
   */
  state: 'timer' | 'child' | 'input' | 'awake';
  /** For a thread that waits for the network: the timeout with which it began to wait. Infinite if it has none. */
  pollMs?: number;
  /** The address of its next instruction. Absent while it is on a processor or waiting for one. */
  address?: number;
  /** Differs between two readings if the thread has run in between. */
  history: string;
}

/** By the number of the system call, on x86-64. */
const STATES: Record<string, Thread['state']> = {
  0: 'input', // read
  34: 'input', // pause
  35: 'timer', // nanosleep
  61: 'child', // wait4
  130: 'input', // rt_sigsuspend
  202: 'timer', // futex
  219: 'timer', // restart_syscall, which resumes a futex or a nanosleep after SIGCONT
  230: 'timer', // clock_nanosleep
  232: 'timer', // epoll_wait
  247: 'child', // waitid
  281: 'timer', // epoll_pwait
};
const POLLS = new Set(['232', '281']);

/** Both count context switches. The first is far cheaper to read, but a kernel may be built without it. */
const HISTORY = existsSync('/proc/self/schedstat') ? 'schedstat' : 'status';

const buffer = Buffer.alloc(4096);
const readOpen = (file: number): string => buffer.toString('latin1', 0, readSync(file, buffer, 0, buffer.length, 0));

/** Reads the threads of one process from /proc. Their files are kept open, because this is done at every jump. */
export function watchThreads(pid: number) {
  const files = new Map<string, number>();

  function read(thread: string, name: string): string {
    const path = `/proc/${pid}/task/${thread}/${name}`;
    if (!files.has(path)) files.set(path, openSync(path, 'r'));
    return readOpen(files.get(path) as number);
  }

  function threadOf(id: string): Thread {
    // The number of the call, its six arguments, the stack pointer and the instruction pointer; or just "running".
    const fields = read(id, 'syscall').trim().split(' ');
    const [call = ''] = fields;
    const timeout = POLLS.has(call) ? Number(BigInt.asIntN(32, BigInt(`${fields[4]}`))) : undefined;
    return {
      id: Number(id),
      state: STATES[call] ?? 'awake',
      pollMs: timeout !== undefined && timeout < 0 ? Number.POSITIVE_INFINITY : timeout,
      address: call === 'running' ? undefined : Number(fields.at(-1)),
      history: read(id, HISTORY),
    };
  }

  function close() {
    for (const file of files.values()) closeSync(file);
    files.clear();
  }

  function unlessGone<T>(reading: () => T): T | undefined {
    try {
      return reading();
    } catch (error) {
      close();
      if (hasGone(error)) return undefined;
      throw error;
    }
  }

  return {
    /** Gives nothing if a thread or the process ended during the reading. Throws if the kernel refuses to tell. */
    all: () => unlessGone(() => readdirSync(`/proc/${pid}/task`).map(threadOf)),
    isRunning: (id: number) => unlessGone(() => read(`${id}`, 'syscall').startsWith('running')) === true,
    close,
  };
}

export const hasGone = (error: unknown): boolean =>
  ['ENOENT', 'ESRCH'].includes(`${(error as { code?: string }).code}`);
