import { type Clock, sleep } from '../time/clock.ts';

/**
 * Makes the machine that was just created older than the next one, if the delete policy goes by age. The API server sets
 * `creationTimestamp` itself, in whole seconds, so the only way is to wait for a second.
 */
export async function letAge(clock: Clock, deletePolicy: string | undefined): Promise<void> {
  if (deletePolicy === 'Oldest' || deletePolicy === 'Newest') await sleep(clock, 1000);
}
