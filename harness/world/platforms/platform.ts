import type { z } from 'zod';
import type { Shortage } from '../../../fakes/cloud/cloud.ts';
import type { OperationFault } from '../../../fakes/cloud/operations.ts';
import type { Kubelet } from '../../../fakes/kubernetes/actors/kubelet.ts';
import type { KubeObject } from '../../../fakes/kubernetes/api.ts';
import type { Collection, ObjectCache } from '../../../fakes/kubernetes/object-cache.ts';
import type { PlatformTasks } from '../../../fakes/platform-tasks.ts';
import type { Random } from '../../../fakes/random.ts';
import type { Clock } from '../../../fakes/time/clock.ts';
import type { PoolSpec } from '../../contract/given.ts';
import type { Absences } from '../../model/absences.ts';
import type { Role } from '../../model/event.ts';
import type { Reporter } from '../../model/facts.ts';
import type { Feature } from '../../model/features.ts';
import type { Backend, Call } from '../gateway/call.ts';
import type { ObjectNamer } from '../gateway/kubernetes.ts';
import type { WriteRule } from '../gateway/writes/rule.ts';
import type { GroupOutline } from './group-outline.ts';

/** Who is being run on a platform, and how. The harness plays every part that no controller does. */
export interface Participants {
  roles: readonly Role[];
  /** Those that the controllers declare. */
  features: readonly Feature[];
  /** From the Controller file, already checked against `Platform.options`. */
  options: Readonly<Record<string, unknown>>;
  /** The controller's own CustomResourceDefinitions, which take the place of the platform's of the same name. */
  definitions: readonly KubeObject[];
}

/** What a step or a `given` can ask of a platform, and not every platform can do. */
export type Ability =
  'rollout' | 'launch' | 'mark' | 'preserve' | 'objectOf' | 'surge' | 'pending' | 'protect' | 'preserveMax';

/** What a platform cannot do, so that a contract that needs it is turned away before anything starts. */
export interface Lacks extends Absences {
  abilities: readonly Ability[];
  /** Why it cannot build this pool, if there is a reason of its own. */
  whyNotBuild?(pool: PoolSpec): string | undefined;
}

/** Translates both ways between one kind of control plane and the fleet that contracts speak of. */
export interface Platform {
  name: string;
  /** The roles that it can put under test. */
  roles: readonly Role[];
  options?: z.ZodObject;
  features(participants: Participants): readonly Feature[];
  lacks?(participants: Participants): Lacks;
  /** The CustomResourceDefinitions that it needs in the cluster. */
  definitions?(participants: Participants): KubeObject[];
  start(world: World): Promise<ControlPlane>;
}

/** What a platform is given for one run. Nodes and pods are observed for it; it reports pools, sets and machines. */
export interface World extends Participants {
  clock: Clock;
  random: Random;
  /** All of a platform's own work goes through this, so that it is attributed and can be stalled. */
  platformTasks: PlatformTasks;
  objectCache: ObjectCache;
  kubelet: Kubelet;
  report: Reporter;
  /** The values that must not be shown. The list grows as the run is set up. */
  secrets?: readonly string[];
  /** Whether the run's outcome can depend on which machine a request is about. */
  singlesOutMachines?: boolean;
}

export type Resize = Partial<Pick<PoolSpec, 'desired' | 'min' | 'max' | 'maxSurge' | 'maxUnavailable'>>;

export interface LaggingReads {
  /** The answer to this read from the old view, unless it is the same as the fresh one. */
  answer(call: Call): Promise<Response | undefined>;
  end(): void;
}

/** A started platform. Steps call it during the scenario's turn. `Platform.lacks` names the methods that it omits. */
export interface ControlPlane {
  /** Its own API, unless its objects live in the cluster. */
  api?: Backend & {
    /** How a controller finds it. */
    variables(url: string, groups: readonly GroupOutline[]): Record<string, string>;
    /** The host names at which a controller reaches it too, through the proxy. */
    hosts?: readonly string[];
    /** Those of the values that must not appear in a report. */
    secrets?: readonly string[];
    /** Forces short pages, until the returned function is called. `onCut` is told of each list that was really cut. */
    page?(size: number, onCut?: (list: string) => void): () => void;
    /** Starts to keep a view of the platform that is `ms` behind. */
    lag?(ms: number): LaggingReads;
  };
  /** Names requests for its objects in the cluster. */
  namer?: ObjectNamer;
  /** The writes to those objects whose consequences it plays. Any other write to them keeps a run from passing. */
  writes?: readonly WriteRule[];
  /** Tells it where a controller reaches the cluster, before that controller starts. */
  connect?(role: Role, cluster: { server: string; token?: string }): Promise<void>;
  /** Makes the pool and its machines. Their Nodes may follow platformTasks. Launches are held until the first barrier. */
  build(pool: PoolSpec): Promise<void>;
  scale(pool: string, change: Resize): Promise<void>;
  /** Gives the pool the next revision of its template and, in the same write, these settings. */
  rollout?(pool: string, change: Resize): Promise<void>;
  /** Adds a running machine at once, whatever is stalled or short. */
  launch?(pool: string, machine: string): Promise<void>;
  mark?(machine: string, marked: boolean): Promise<void>;
  preserve?(machine: string, preserved: boolean, on: 'machine' | 'node'): Promise<void>;
  vanish?(machine: string): Promise<void>;
  /** The cloud takes a spot machine back. The pool keeps its size, so the platform replaces the machine. */
  interrupt?(machine: string): Promise<void>;
  /** Keeps pools from making machines beyond those that `build` is given, until the returned function is called. */
  holdGrowth?(): () => void;
  /** Returns the function that ends the shortage. */
  limit?(shortage: Shortage): () => void;
  /** Returns the function that ends the fault. For the feature `operations`. */
  failOperations?(fault: OperationFault): () => void;
  /** Where its objects for pools and machines are, for `patch`. */
  objectOf?(subject: 'pool' | 'machine', name: string): [Collection, name: string];
  /** Shifts the timestamps in its own objects back. */
  age?(ms: number): Promise<void>;
  /**
   * Makes a change that an event-driven controller must answer. The result says whether it has. While `lagging`, the
   * scenario keeps some of its watches behind on purpose, so it cannot be asked to show that they are up to date.
   */
  probe?(view: { lagging: boolean }): Promise<() => boolean>;
}
