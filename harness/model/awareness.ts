import type { Event } from './event.ts';
import { TIMEOUTS } from './timeouts.ts';

/** How long a controller may take to learn of a change, once nothing holds it up. It covers a watch's back-off. */
export const CATCH_UP_MS = 60_000;

/** The faults that come between a controller and its APIs. The others only slow the platform down. */
const HINDERING = ['hold', 'reject', 'lag'];

/**
 * Says what the controllers must have seen by now, however stale their caches. It goes by the journal's own time,
 * since ageing gives a controller no chance to catch up.
 */
export class Awareness {
  readonly #kindOfFault = new Map<string | undefined, string>();
  /** The open faults that have had an effect, and the processes that are not running. */
  readonly #hindrances = new Set<string>();
  #hinderedAt = Number.NEGATIVE_INFINITY;
  #started = false;
  #time = 0;
  #turnsBeganAt = Number.NEGATIVE_INFINITY;

  get time(): number {
    return this.#time;
  }

  /** The time of a change that is made now. A controller's first read shows all that came before it, so that is ancient. */
  get moment(): number {
    return this.#started ? this.#time : Number.NEGATIVE_INFINITY;
  }

  /** Whether `ms` have passed since that moment, and the controllers have caught up after their last hindrance. */
  hasSeen(moment: number, ms = CATCH_UP_MS): boolean {
    return this.#time - moment >= ms && this.#time - this.#hinderedAt >= CATCH_UP_MS;
  }

  /** Like `hasSeen`, but a barrier that has proved whole turns since that moment does in place of the wait. */
  hadTurnSince(moment: number): boolean {
    return this.hasSeen(moment, moment <= this.#turnsBeganAt ? 0 : TIMEOUTS.turn);
  }

  /** Call when a barrier that began at this time has seen the controller take whole turns. */
  noteTurns(beganAt: number): void {
    this.#turnsBeganAt = beganAt;
  }

  reach(time: number): void {
    this.#time = time;
    if (this.#hindrances.size > 0) this.#hinderedAt = time;
  }

  watch({ type, fault, text, after }: Event): void {
    if (type === 'fault.opened') this.#kindOfFault.set(fault, `${after?.kind}`);
    else if (type === 'fault.fired' && HINDERING.includes(`${this.#kindOfFault.get(fault)}`))
      this.#hindrances.add(`fault ${fault}`);
    else if (type === 'fault.cleared') this.#hindrances.delete(`fault ${fault}`);
    else if (type === 'process.killed' || type === 'process.exited' || type === 'process.paused')
      this.#hindrances.add(`process ${text}`);
    else if (type === 'process.started' || type === 'process.resumed') {
      this.#started = true;
      this.#hindrances.delete(`process ${text}`);
    }
  }
}
