import { type Clock, sleep } from '../time/clock.ts';

/**
 * Makes the machine that was just created older than the next, if the policy goes by age. A server stamps objects
 * itself, in whole seconds, so the only way is to wait.
 */
export async function letAge(clock: Clock, deletePolicy: string | undefined): Promise<void> {
  if (deletePolicy === 'Oldest' || deletePolicy === 'Newest') await sleep(clock, 1000);
}
