import { readlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { followFamily, statFields } from '../../../system/processes/family.ts';
import { ClockUnavailable } from '../run-clock.ts';
import { type MovedClock, moveClock } from './move-clock.ts';
import { idsBetween, newestProcess } from './newest-process.ts';
import { programKind } from './program-kind.ts';
import { hasGone, type Thread, watchThreads } from './threads.ts';

/** One controller: the process that the harness started, and all that it has started in turn. */
export interface ProcessGroup {
  /** Finds new Go processes and moves their clocks. Says what it has found, which is nothing if all have ended. */
  discover(): 'go' | 'other' | undefined;
  /** Moves the clock again of each Go process that has replaced itself, which gives it back the real one. */
  followExecs(): void;
  /**
   * If each thread is asleep when it is read, their `history` from before any was read. Otherwise nothing, and `awake`
   * names a process that is not asleep.
   */
  look(): string | undefined;
  /** A text that stays the same for as long as none of the threads runs. */
  history(): string;
  readonly awake: string;
  hasHadGo(): boolean;
  /** While it is paused, it counts as asleep with no timer. Its clock still follows every jump. */
  setPaused(paused: boolean): void;
  /** When its earliest timer is due, as of the last `look`. */
  nextTimer(): number;
  /** Shows the processes the new offset, and wakes each that has a timer due. */
  jump(): void;
  close(): void;
}

interface Member {
  pid: number;
  executable: string;
  threads: ReturnType<typeof watchThreads>;
  /** Absent unless it is a Go program. */
  clock?: MovedClock;
  /** The thread that was last known to be awake. Asking it first usually saves reading all the others. */
  busyThread?: number;
  /** Go keeps one thread waiting for the network, with the time to its next timer as the timeout. */
  poller?: { id: number; history?: string; due: number };
}

/** Of one process: a text for each thread, or nothing if it has gone. */
type History = string[] | undefined;
const textOf = (all: History[]) => all.map((history) => history?.join('') ?? 'gone').join();

export function followProcessGroup(leader: number, time: { now(): number; offset(): bigint }): ProcessGroup {
  const members = new Map<number, Member>();
  const family = followFamily(leader);
  const searched: { newest?: string; wrappers?: string } = {};
  let awake = '';
  let paused = false;
  let hasHadGo = false;

  function forget({ pid, threads, clock }: Member) {
    threads.close();
    clock?.close();
    members.delete(pid);
  }

  const hasLostClock = ({ clock }: Member) => clock?.setOffset(time.offset()) === false;

  /** A process may replace itself with another program and keep its id, so what it runs is asked each time. */
  function admit(pid: number) {
    const known = members.get(pid);
    if (known?.clock && !hasLostClock(known)) return;
    try {
      const isCopy = isCopyOfParent(pid);
      const executable = readlinkSync(`/proc/${pid}/exe`);
      if (known?.executable === executable && !known.clock) return;
      if (known) forget(known);
      const isGo = programKind(`/proc/${pid}/exe`) === 'go';
      // Until it starts its own program, the child of a Go program shares its parent's memory, and its parent is awake.
      if (isGo && isCopy) return;
      const clock = isGo ? moveClock(pid, time.offset(), paused) : undefined;
      hasHadGo ||= isGo;
      members.set(pid, { pid, executable, clock, threads: watchThreads(pid) });
    } catch (error) {
      if (known && members.has(pid)) forget(known);
      if (!hasGone(error)) throw refusal(error);
    }
  }

  function discover(newIds?: number[]) {
    for (const pid of new Set([leader, ...members.keys(), ...family(newIds).map(({ pid }) => pid)])) admit(pid);
    if (members.size === 0) return undefined;
    return [...members.values()].some(({ clock }) => clock) ? 'go' : 'other';
  }

  function followExecs() {
    for (const member of [...members.values()]) if (hasLostClock(member)) admit(member.pid);
  }

  /** The timers of a process that is not Go cannot be moved, so it counts as asleep only where it has none. */
  const sleeps = ({ clock }: Member, { state }: Thread) => state !== 'awake' && (state !== 'timer' || !!clock);

  function notePoller(member: Member, threads: Thread[], histories: History) {
    const index = threads.findIndex(({ pollMs }) => pollMs !== undefined);
    const [thread, history] = [threads[index], histories?.[index]];
    if (thread?.id === member.poller?.id && history === member.poller?.history) return;
    // Go rounds the timeout down to whole milliseconds, so the timer itself is up to one later.
    member.poller = thread && { id: thread.id, history, due: time.now() + Number(thread.pollMs) + 1 };
  }

  /** `wrappers` is the history of the processes that are not Go, any of which may turn into a Go program. */
  function read(mayHaveNewThreads: boolean): { all?: string; wrappers: string } {
    const historyOf = ({ threads }: Member) => (mayHaveNewThreads ? threads.history() : threads.knownHistory());
    const before = new Map([...members.values()].map((member) => [member, historyOf(member)]));
    awake = members.has(leader) ? '' : 'a process that is ending';
    for (const [member, histories] of before) {
      const threads = histories && member.threads.known();
      if (!threads && !member.clock) forget(member);
      if (!threads?.every((thread) => sleeps(member, thread))) awake = basename(member.executable);
      else notePoller(member, threads, histories);
      member.busyThread = member.clock && threads?.find(({ state }) => state === 'awake')?.id;
    }
    const wrappers = textOf([...before].flatMap(([{ clock }, histories]) => (clock ? [] : [histories])));
    return awake ? { wrappers } : { all: textOf([...before.values()]), wrappers };
  }

  function explained<T>(reading: () => T): T {
    try {
      return reading();
    } catch (error) {
      throw error instanceof ClockUnavailable ? error : refusal(error);
    }
  }

  /**
   * Searches for processes if there can be new ones, and says whether the members are still the same. `newest` is
   * given only while all are asleep, when no child can be half made.
   */
  function isComplete(wrappers: string, newest = searched.newest): boolean {
    if (newest === searched.newest && wrappers === searched.wrappers && members.has(leader)) return true;
    const before = [...members.values()];
    discover(newest === undefined || newest === searched.newest ? undefined : idsBetween(searched.newest, newest));
    Object.assign(searched, { newest, wrappers });
    return members.size === before.length && before.every((member) => members.get(member.pid) === member);
  }

  function look(): string | undefined {
    const busy = [...members.values()].find(({ busyThread, threads }) => busyThread && threads.isRunning(busyThread));
    if (busy) {
      awake = basename(busy.executable);
      return undefined;
    }
    followExecs();
    // The id is read first. If all are asleep after that, then each child with a lower id has started its program.
    const newest = newestProcess();
    const { all, wrappers } = read(newest !== searched.newest);
    return isComplete(wrappers, all === undefined ? undefined : newest) ? all : undefined;
  }

  discover();
  return {
    discover: () => discover(),
    followExecs,
    hasHadGo: () => hasHadGo,
    setPaused(next) {
      paused = next;
      // A program that a wrapper has only just started must not miss the time that passes meanwhile.
      if (paused) discover();
    },
    look: () => (paused ? 'paused' : explained(look)),
    history: () =>
      paused ? 'paused' : explained(() => textOf([...members.values()].map(({ threads }) => threads.history()))),
    get awake() {
      return awake;
    },
    nextTimer() {
      return Math.min(...[...members.values()].flatMap(({ poller }) => (poller && !paused ? poller.due : [])));
    },
    jump() {
      for (const member of [...members.values()]) {
        if (hasLostClock(member)) admit(member.pid);
        else if (!paused && member.poller && member.poller.due <= time.now()) {
          member.busyThread = member.poller.id;
          wake(member.poller.id);
        }
      }
    },
    close: () => [...members.values()].forEach(forget),
  };
}

/**
 * Go uses SIGURG for its own purposes and ignores a stray one, but the signal ends the thread's wait, after which it
 * looks at its timers again. Linux hands a signal that is sent to a thread's id to that very thread.
 */
function wake(thread: number) {
  try {
    process.kill(thread, 'SIGURG');
  } catch (error) {
    if (!hasGone(error)) throw error;
  }
}

/** The kernel's flag PF_FORKNOEXEC. */
const FORKED_WITHOUT_EXEC = 0x40;
const isCopyOfParent = (pid: number) => (Number(statFields(`/proc/${pid}/stat`)[6]) & FORKED_WITHOUT_EXEC) !== 0;

export const refusal = (error: unknown): ClockUnavailable =>
  new ClockUnavailable(`this system does not let a parent change its child's clock (${(error as Error).message})`);
