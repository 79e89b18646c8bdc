import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { CREATED_AT } from '../../../../fakes/kubernetes/created-at.ts';
import { type Clock, timestamp } from '../../../../fakes/time/clock.ts';

type Reply = Partial<KubeObject> & { items?: unknown };

/**
 * A real server stamps creation and deletion from its own clock. This replaces each stamp by the run's time at which
 * it was first seen. Clients may send the replaced values back: the server ignores both fields in an update.
 */
export function createRestamper(clock: Clock) {
  const stamps = new Map<string, string>();

  function firstSeen(key: string, laterSeconds = 0): string {
    if (!stamps.has(key)) stamps.set(key, timestamp(clock.now() + laterSeconds * 1000));
    return stamps.get(key) as string;
  }

  /** Changes an object, or each item of a list, in place. */
  function restamp(reply: unknown): void {
    const { metadata, items } = (reply ?? {}) as Reply;
    if (Array.isArray(items)) items.forEach(restamp);
    if (!metadata?.uid) return;
    const { uid, creationTimestamp, deletionTimestamp, deletionGracePeriodSeconds: grace } = metadata;
    // The starting fleet has been dated back already.
    if (creationTimestamp && !metadata.annotations?.[CREATED_AT]) metadata.creationTimestamp = firstSeen(uid);
    // This is the end of the grace period, and a second delete can bring it forward.
    if (deletionTimestamp) metadata.deletionTimestamp = firstSeen(`${uid} ${grace}`, grace);
  }

  return restamp;
}
