import type { Kubelet } from '../kubernetes/actors/kubelet.ts';
import type { KubeObject } from '../kubernetes/api.ts';
import type { ObjectCache } from '../kubernetes/object-cache.ts';
import type { PlatformTasks } from '../platform-tasks.ts';
import type { Clock } from '../time/clock.ts';
import type { Version } from './objects.ts';

/** Where a played part of Cluster API works. */
export interface Site {
  /** Of the management cluster, which has Cluster API's objects. */
  objectCache: ObjectCache;
  /** Of the workload cluster, which has the Nodes and pods. On Rancher it is another cluster. */
  workloadCache: ObjectCache;
  kubelet: Kubelet;
  platformTasks: PlatformTasks;
  clock: Clock;
  version: Version;
  /** The pool of a deployment, a set or a machine. On Rancher it is not the deployment's name. */
  poolOf(object: KubeObject): string | undefined;
}
