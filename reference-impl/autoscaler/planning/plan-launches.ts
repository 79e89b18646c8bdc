import type { Pod } from '../pod.ts';
import { type Bin, fits, type Room } from './room.ts';

/** What one pool can add to the cluster. */
export interface Offer<Pool> {
  pool: Pool;
  /** The room on one of its new nodes. */
  template: Bin;
  /** How many machines are on their way already. Leaving them out is what launches a pod's machine twice. */
  upcoming: number;
  /** How many more it may get. */
  headroom: number;
}

/** How many machines each pool needs for the pods that find no room. A pod goes to the first pool that it fits. */
export function planLaunches<Pool>(room: Room, offers: Offer<Pool>[], pods: Pod[]): Map<Pool, number> {
  for (const { template, upcoming } of offers) for (let count = 0; count < upcoming; count++) room.add({ ...template });

  const launches = new Map<Pool, number>();
  const countIn = (pool: Pool) => launches.get(pool) ?? 0;
  for (const pod of pods) {
    if (room.place(pod)) continue;
    const offer = offers.find(({ pool, template, headroom }) => countIn(pool) < headroom && fits(pod, template));
    if (!offer) continue;
    launches.set(offer.pool, countIn(offer.pool) + 1);
    room.add({ ...offer.template });
    room.place(pod);
  }
  return launches;
}
