import type { Clock } from '../../../fakes/time/clock.ts';
import type { ClockMode } from '../../model/clock-mode.ts';

/** The time of one run, which the harness, the fakes and the controllers all share. */
export interface RunClock extends Clock {
  readonly mode: ClockMode;
  /** Keeps time going until `work` ends. */
  run<T>(work: Promise<T>): Promise<T>;
  /** Cancels every timer, now and later. */
  stop(): void;
  /** Keeps the clock from jumping until this real work, such as a request to a real server, has ended. */
  during<T>(work: Promise<T>): Promise<T>;
  /** Tells the clock that something has just come from a controller, or has been sent to one. */
  noteTraffic(): void;
  /** Puts a process that has just been started, and whatever it starts, on this clock. Its timers may fire late by the slack. */
  adopt(pid: number, timerSlackMs?: number): AdoptedProcess;
  /**
   * Resolves when every controller is asleep and nothing is on its way to or from one. Only a clock that can see
   * into processes has this.
   */
  asleep?(): Promise<void>;
}

export interface AdoptedProcess {
  /** Call this before answering it. A wrapper may just have started the program, which must first get the run's time. */
  noteRequest(): void;
  /** It has been killed or has ended, so the clock no longer waits for it to fall asleep. */
  release(): void;
  /** A paused process cannot act, so the clock neither waits for it nor stops at its timers. */
  setPaused(paused: boolean): void;
}

/** A program's clock cannot be moved. The message says why, and can follow the word "because". */
export class ClockUnavailable extends Error {}

/** The controllers never fell asleep, so time could not be moved on. */
export class NeverAsleep extends Error {}
