import { availableParallelism } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';

const LONGEST_PAUSE_MS = 20;
/** A controller that is woken only for a tick of its own is asleep again in about this time. */
const TICK_MS = 0.1;

const never = new Int32Array(new SharedArrayBuffer(4));
const cores = availableParallelism();

/** Stops this whole thread, for spans that are too short for a timer. */
export const block = (ms: number): void => void Atomics.wait(never, 0, 0, ms);

/**
 * Waits before the next look at controllers that have been awake for `awakeMs`. The longer that is, the less often it
 * is worth looking. No timer is shorter than a millisecond, which is ten times what most waits need. So the thread
 * blocks instead, unless it has enough `runs` to keep every core busy meanwhile.
 */
export async function pauseBeforeLook(awakeMs: number, runs: number): Promise<void> {
  if (awakeMs < 1 && runs <= cores) block(TICK_MS);
  else await delay(Math.min(1 + awakeMs / 4, LONGEST_PAUSE_MS));
}
