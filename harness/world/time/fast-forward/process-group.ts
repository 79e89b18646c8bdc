import { readdirSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { ClockUnavailable } from '../run-clock.ts';
import { type MovedClock, moveClock, statFields } from './move-clock.ts';
import { programKind } from './program-kind.ts';
import { hasGone, type Thread, watchThreads } from './threads.ts';

/** One controller: the process that the harness started, and all that it has started in turn. */
export interface ProcessGroup {
  /** Finds new Go processes and moves their clocks. Says whether there is any Go process. */
  discover(): boolean;
  /**
   * If all are asleep, a text that stays the same for as long as none of them runs. Otherwise nothing, and `awake`
   * names one that is not asleep.
   */
  look(): string | undefined;
  readonly awake: string;
  /** While this is set, it counts as asleep with no timer. Its clock still follows every jump. */
  paused: boolean;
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
  poller?: Pick<Thread, 'id' | 'history'> & { due: number };
}

export function followProcessGroup(leader: number, time: { now(): number; offset(): bigint }): ProcessGroup {
  const members = new Map<number, Member>();
  let mayHaveChildren = false;
  let lastParents: string | undefined;
  let awake = '';

  function forget({ pid, threads, clock }: Member) {
    threads.close();
    clock?.close();
    members.delete(pid);
  }

  /** A wrapper may replace itself with the Go program and keep its id, so what a process runs is asked each time. */
  function admit(pid: number) {
    const known = members.get(pid);
    if (known?.clock) return;
    try {
      const executable = readlinkSync(`/proc/${pid}/exe`);
      if (known?.executable === executable) return;
      if (known) forget(known);
      const clock = programKind(`/proc/${pid}/exe`) === 'go' ? moveClock(pid, time.offset()) : undefined;
      members.set(pid, { pid, executable, clock, threads: watchThreads(pid) });
      mayHaveChildren ||= !clock;
    } catch (error) {
      if (known && members.has(pid)) forget(known);
      if (!hasGone(error)) throw refusal(error);
    }
  }

  function discover() {
    for (const pid of new Set([leader, ...members.keys(), ...(mayHaveChildren ? processesIn(leader) : [])])) admit(pid);
    return [...members.values()].some(({ clock }) => clock);
  }

  /** The timers of a process that is not Go cannot be moved, so it counts as asleep only where it has none. */
  const sleeps = ({ clock }: Member, { state }: Thread) => state !== 'awake' && (state !== 'timer' || !!clock);

  function notePoller(member: Member, threads: Thread[]) {
    const thread = threads.find(({ pollMs }) => pollMs !== undefined);
    if (thread?.id === member.poller?.id && thread?.history === member.poller?.history) return;
    // Go rounds the timeout down to whole milliseconds, so the timer itself is up to one later.
    member.poller = thread && { id: thread.id, history: thread.history, due: time.now() + Number(thread.pollMs) + 1 };
  }

  function read(): { all?: string; parents: string } {
    const histories = { all: '', parents: '' };
    awake = members.has(leader) ? '' : 'a process that is ending';
    for (const member of [...members.values()]) {
      const threads = member.threads.all();
      if (!threads && !member.clock?.setOffset(time.offset())) forget(member);
      if (!threads?.every((thread) => sleeps(member, thread))) awake = basename(member.executable);
      else notePoller(member, threads);
      member.busyThread = member.clock && threads?.find(({ state }) => state === 'awake')?.id;
      const history = `${threads?.map((thread) => thread.history)}`;
      histories.all += history;
      if (member.clock && !threads?.some(({ state }) => state === 'child')) continue;
      histories.parents += history;
      mayHaveChildren = true;
    }
    return awake ? { parents: histories.parents } : histories;
  }

  discover();
  return {
    discover,
    paused: false,
    look() {
      if (this.paused) return 'paused';
      try {
        const busy = [...members.values()].find(
          ({ busyThread, threads }) => busyThread && threads.isRunning(busyThread),
        );
        if (busy) {
          awake = basename(busy.executable);
          return undefined;
        }
        const { all, parents } = read();
        // Searching /proc is slow, so it is done only when a process that starts others has run.
        const stale = parents !== (lastParents ?? '') || !members.has(leader);
        lastParents = parents;
        if (stale) discover();
        return stale ? undefined : all;
      } catch (error) {
        throw error instanceof ClockUnavailable ? error : refusal(error);
      }
    },
    get awake() {
      return awake;
    },
    nextTimer() {
      return Math.min(...[...members.values()].flatMap(({ poller }) => (poller && !this.paused ? poller.due : [])));
    },
    jump() {
      for (const member of [...members.values()]) {
        if (member.clock?.setOffset(time.offset()) === false) forget(member);
        else if (!this.paused && member.poller && member.poller.due <= time.now()) {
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

function processesIn(group: number): number[] {
  return readdirSync('/proc')
    .map(Number)
    .filter((pid) => {
      try {
        return pid > 0 && Number(statFields(`/proc/${pid}/stat`)[2]) === group;
      } catch {
        return false;
      }
    });
}

export const refusal = (error: unknown): ClockUnavailable =>
  new ClockUnavailable(`this system does not let a parent change its child's clock (${(error as Error).message})`);
