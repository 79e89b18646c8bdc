import { setTimeout as delay } from 'node:timers/promises';

const INTERVAL_MS = 25;
const PATIENCE_MS = 60_000;

/** Waits on real time for a real server. `what` completes the sentence "Waited 60 s for ...". */
export async function poll(what: string, isDone: () => Promise<boolean>, signal?: AbortSignal): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  while (!(await isDone())) {
    signal?.throwIfAborted();
    if (performance.now() > deadline) throw new Error(`Waited ${PATIENCE_MS / 1000} s for ${what}, in vain.`);
    await delay(INTERVAL_MS);
  }
}
