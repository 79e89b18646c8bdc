import type { Kubelet } from '../kubernetes/actors/kubelet.ts';
import type { ObjectCache } from '../kubernetes/object-cache.ts';
import type { PlatformTasks } from '../platform-tasks.ts';
import type { Clock } from '../time/clock.ts';

/** Where a played part of Gardener works. */
export interface Site {
  objectCache: ObjectCache;
  platformTasks: PlatformTasks;
  kubelet: Kubelet;
  clock: Clock;
}
