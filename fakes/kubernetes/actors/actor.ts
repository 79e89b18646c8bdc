import type { PlatformTasks } from '../../platform-tasks.ts';
import type { Clock } from '../../time/clock.ts';
import type { ObjectCache } from '../object-cache.ts';
import type { Kubelet } from './kubelet.ts';

/** What each stand-in for a part of Kubernetes works with. */
export interface ActorContext {
  objectCache: ObjectCache;
  platformTasks: PlatformTasks;
  clock: Clock;
  kubelet: Kubelet;
}
