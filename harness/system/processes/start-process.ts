import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { UsageError } from '../../model/usage-error.ts';
import { followFamily } from './family.ts';
import { newMark } from './family-mark.ts';
import { readLines } from './read-lines.ts';
import { guardGroup } from './watchdog.ts';

export interface ProcessOptions {
  /** The program and its arguments. No shell sees them. */
  command: readonly string[];
  /** The program's whole environment. Nothing is inherited from the harness. */
  env: Readonly<Record<string, string | undefined>>;
  cwd?: string;
  /** Longer lines are cut. */
  maxLineLength?: number;
  /** Whether signals also reach, on Linux, the descendants that have left its process group, daemons included. */
  wholeFamily?: boolean;
  onLine(line: string, stream: 'stdout' | 'stderr'): void;
}

interface RunningProcess {
  pid: number;
  /** Says how it ended, as "exit code 1" or "signal SIGKILL", after its last line. Never rejects. */
  exited: Promise<string>;
  /** Signals the process and all that it forked. */
  signal(name: NodeJS.Signals): void;
  /** Sends SIGTERM, then SIGKILL after `graceMs`. With 0, it sends only SIGKILL. */
  stop(graceMs?: number): Promise<void>;
}

const DEFAULT_GRACE_MS = 2000;
/** How long to go on reading output after the exit. A child that left the process group could hold it open for ever. */
const DRAIN_MS = 500;

/** Starts a program in a process group of its own. The whole group is killed when the program or the harness ends. */
export async function startProcess(options: ProcessOptions): Promise<RunningProcess> {
  const [program = '', ...args] = options.command;
  const mark = options.wholeFamily ? newMark() : undefined;
  let child: ChildProcessByStdio<null, Readable, Readable>;
  try {
    child = spawn(program, args, {
      env: { ...options.env, ...mark?.env },
      cwd: options.cwd,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    if (child.pid === undefined) await once(child, 'spawn');
  } catch (error) {
    throw new UsageError(`Cannot start "${program}": ${explain(error as NodeJS.ErrnoException, options)}`);
  }
  const pid = child.pid as number;
  mark?.givenTo(pid);
  const unguard = guardGroup(pid);
  readLines(child.stdout, (line) => options.onLine(line, 'stdout'), options.maxLineLength);
  readLines(child.stderr, (line) => options.onLine(line, 'stderr'), options.maxLineLength);

  const family = () => (options.wholeFamily ? followFamily(pid)() : []);
  let alive = true;
  function signal(name: NodeJS.Signals) {
    if (!alive) return;
    // The family is listed first, because a child cannot be traced to a parent that has been killed.
    for (const group of new Set([pid, ...family().map(({ group }) => group)])) {
      try {
        process.kill(-group, name);
      } catch {
        // The group is empty already.
      }
    }
  }

  const exited = new Promise<string>((resolve) => {
    let drain: NodeJS.Timeout | undefined;
    child.on('exit', () => {
      signal('SIGKILL');
      alive = false;
      unguard();
      drain = setTimeout(() => {
        // The streams are closed only after the event loop has polled for input once more, so that no line is lost
        // under load.
        setImmediate(() => [child.stdout, child.stderr].map((stream) => stream.destroy()));
      }, DRAIN_MS);
    });
    child.on('close', (code, name) => {
      clearTimeout(drain);
      resolve(name ? `signal ${name}` : `exit code ${code}`);
    });
  });

  async function stop(graceMs = DEFAULT_GRACE_MS) {
    signal(graceMs > 0 ? 'SIGTERM' : 'SIGKILL');
    // A paused process acts on SIGTERM only once it runs again.
    signal('SIGCONT');
    const timer = setTimeout(() => signal('SIGKILL'), graceMs);
    await exited;
    clearTimeout(timer);
  }

  return { pid, exited, signal, stop };
}

function explain(error: NodeJS.ErrnoException, { command: [program = ''], cwd }: ProcessOptions): string {
  if (program === '') return 'the command is empty. Name a program.';
  if (cwd !== undefined && !existsSync(cwd)) return `its working directory ${cwd} does not exist.`;
  if (error.code === 'EACCES') return 'it is not an executable file. Check the path, or run chmod +x on it.';
  if (error.code !== 'ENOENT') return `${error.message}.`;
  if (!program.includes('/')) return 'it is not on PATH. Install it, or give its path.';
  return 'there is no such file, or the interpreter that it names is missing. Check the path.';
}
