import fs from 'node:fs';
import { hasMarkOf } from './family-mark.ts';

/** A process that a program has started, directly or through others, or that program itself. */
export interface Relative {
  pid: number;
  group: number;
}

/** The fields of a `stat` file that follow the program's name, which may itself hold spaces and brackets. */
export function statFields(file: string): string[] {
  const text = fs.readFileSync(file, 'latin1');
  return text.slice(text.lastIndexOf(')') + 2).split(' ');
}

const KERNEL_SESSION = 0;
/** Threads take their ids from the same counter as processes, and are told from them by this. */
const THREAD_EXIT_SIGNAL = '-1';

/**
 * Follows a session's leader and all that it starts, even into other process groups and sessions. The function that is
 * returned lists those that exist now. It reads each stranger only once, and finds none without /proc. A caller that knows
 * every id given out since its last call can pass them, which spares listing all processes.
 */
export function followFamily(leader: number): (newIds?: number[]) => Relative[] {
  const family = new Set([leader]);
  const sessions = new Set([leader]);
  const startTimes = new Map<number, string | undefined>();
  const hasMark = hasMarkOf(leader);
  let strangers = new Set<number>();

  /** The relatives that were last found, and the processes that could not yet be told from them. */
  let watched = [leader];

  return (newIds) => {
    const present = newIds ? [...new Set([...watched, ...newIds])] : allProcesses();
    const candidates = present.filter((pid) => newIds || !strangers.has(pid)).flatMap(describe);
    // The id of a process that has ended may have been given to a stranger.
    for (const { pid, startTime } of candidates) {
      if (!startTimes.has(pid) || startTimes.get(pid) === startTime) continue;
      family.delete(pid);
      sessions.delete(pid);
    }
    const undecided = new Set<number>();
    for (const { pid, session, hasEnded } of candidates) {
      const isMarked = family.has(pid) || (session !== KERNEL_SESSION && !hasEnded && hasMark(pid));
      if (isMarked) family.add(pid);
      else if (isMarked === undefined) undecided.add(pid);
    }
    // A child can have a lower id than its parent, so the search goes on until it finds nobody new.
    for (let size = 0; size !== family.size; ) {
      size = family.size;
      for (const { pid, parent, session } of candidates) {
        if (!family.has(parent) && !sessions.has(session)) continue;
        family.add(pid);
        if (session === pid) sessions.add(session);
      }
    }
    const relatives = candidates.filter(({ pid }) => family.has(pid));
    strangers = new Set(present.filter((pid) => !family.has(pid) && !undecided.has(pid)));
    watched = [...relatives.map(({ pid }) => pid), ...undecided];
    for (const { pid, startTime } of relatives) startTimes.set(pid, startTime);
    return relatives;
  };
}

const allProcesses = (): number[] =>
  process.platform === 'linux' ? fs.readdirSync('/proc').map(Number).filter(Number.isInteger) : [];

function describe(pid: number) {
  try {
    const fields = statFields(`/proc/${pid}/stat`);
    const [state, parent, group, session] = fields;
    if (fields[35] === THREAD_EXIT_SIGNAL) return [];
    const ids = { pid, parent: Number(parent), group: Number(group), session: Number(session) };
    return [{ ...ids, startTime: fields[19], hasEnded: state === 'Z' }];
  } catch {
    // It has ended, or the system hides it.
    return [];
  }
}
