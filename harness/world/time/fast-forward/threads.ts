import { closeSync, existsSync, fstatSync, openSync, readdirSync, readSync } from 'node:fs';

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

/** The `syscall` file has the number of the call, its six arguments, and the stack and instruction pointers. */
function parseThread(id: number, syscall: string): Thread {
  const fields = syscall.trim().split(' ');
  const [call = ''] = fields;
  const timeout = POLLS.has(call) ? Number(BigInt.asIntN(32, BigInt(`${fields[4]}`))) : undefined;
  return {
    id,
    state: STATES[call] ?? 'awake',
    pollMs: timeout !== undefined && timeout < 0 ? Number.POSITIVE_INFINITY : timeout,
    address: call === 'running' ? undefined : Number(fields.at(-1)),
  };
}

interface OpenThread {
  syscall: number;
  history: number;
  /** Most threads are found where they were last time, so their text need not be parsed again. */
  last?: { text: string; thread: Thread };
}

/**
 * Reads the threads of one process from /proc. Their files are kept open, because this is done at every jump. Each
 * reading gives nothing if a thread or the process ended meanwhile, and throws if the kernel refuses to tell.
 */
export function watchThreads(pid: number) {
  const path = `/proc/${pid}/task`;
  const files: number[] = [];
  const threads = new Map<number, OpenThread>();

  function open(name: string): number {
    files.push(openSync(`${path}/${name}`, 'r'));
    return files.at(-1) as number;
  }

  /** The folder has a link for each thread, and two more. Counting those is much cheaper than listing it. */
  function present(): Map<number, OpenThread> {
    if (fstatSync(files[0] ?? open('.')).nlink === threads.size + 2 && threads.size > 0) return threads;
    for (const id of readdirSync(path).map(Number))
      if (!threads.has(id)) threads.set(id, { syscall: open(`${id}/syscall`), history: open(`${id}/${HISTORY}`) });
    return threads;
  }

  function threadOf([id, files]: [number, OpenThread]): Thread {
    const text = readOpen(files.syscall);
    if (files.last?.text !== text) files.last = { text, thread: parseThread(id, text) };
    return files.last.thread;
  }

  function historyOf(some: Map<number, OpenThread>): string[] {
    return Array.from(some.values(), ({ history }) => readOpen(history));
  }

  function close() {
    for (const file of files.splice(0)) closeSync(file);
    threads.clear();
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
    all: () => unlessGone(() => [...present()].map(threadOf)),
    /** The same for the threads that are known, which spares counting them. */
    known: () => unlessGone(() => [...threads].map(threadOf)),
    /** A text for each thread, which differs between two readings if it has run in between. */
    history: () => unlessGone(() => historyOf(present())),
    /** The same for the threads that are known. If there are others, the next `history` differs from it. */
    knownHistory: () => unlessGone(() => historyOf(threads.size > 0 ? threads : present())),
    isRunning(id: number): boolean {
      const file = threads.get(id)?.syscall;
      return file !== undefined && unlessGone(() => readOpen(file).startsWith('running')) === true;
    },
    close,
  };
}

export const hasGone = (error: unknown): boolean =>
  ['ENOENT', 'ESRCH'].includes(`${(error as { code?: string }).code}`);
