import type { Operation, OperationFault, OperationListener } from './operations.ts';

/** A server. It is `pending` while it boots, and stays listed as `terminating` until it is gone. */
export interface Instance {
  readonly id: string;
  readonly name: string;
  readonly group: string;
  readonly state: 'pending' | 'running' | 'terminating';
  /** Shields a running instance from a lowered `desired`, though not from removal by name. */
  readonly protected: boolean;
  readonly launchedAt: number;
  /** Absent if its group has no zones. */
  readonly zone?: string;
  /** The cloud may take it back at any time. */
  readonly spot?: boolean;
  /**
   * For a terminating instance: a caller named it (`name`), the group picked it because it was above `desired`
   * (`policy`), the group replaces it (`health`), or the cloud took it back (`interruption`).
   */
  readonly chosenBy?: 'name' | 'policy' | 'health' | 'interruption';
  /** Set while it keeps running but does not count towards the size of its group. */
  readonly setAside?: 'standby' | 'detached';
  /** A caller has declared it unhealthy, so its group will replace it. */
  readonly unhealthy?: boolean;
  /** For a terminating instance: whether its group's termination hook holds it, or has let it go. */
  readonly hook?: 'waiting' | 'released';
  /** For a terminating instance: it has stopped already, and its pods with it. */
  readonly off?: boolean;
}

/** What each Node of a group has. An API passes this on, so that an autoscaler can raise an empty group. */
export interface NodeTemplate {
  readonly cpu: number;
  readonly memoryMi: number;
  readonly labels: Readonly<Record<string, string>>;
  readonly taints: readonly { key: string; value?: string; effect: string }[];
}

interface GroupSettings {
  readonly min: number;
  readonly max: number;
  readonly desired: number;
  /** Whether instances launched from now on are protected. */
  readonly protectNew: boolean;
}

export interface GroupTraits {
  readonly template: NodeTemplate;
  /** The group launches into the emptiest of these, shrinks in the fullest, and keeps them balanced. */
  readonly zones: readonly string[];
  readonly tags: Readonly<Record<string, string>>;
  /** Whether the instances that it launches are spot instances. */
  readonly spot: boolean;
  /**
   * The group's own processes that are turned off, by the names that AWS gives them. `Launch`, `Terminate`,
   * `AZRebalance`, `HealthCheck` and `ReplaceUnhealthy` have an effect.
   */
  readonly suspended: readonly string[];
  /** How long a termination hook holds an instance after the last heartbeat. Absent if the group has no hook. */
  readonly hookTimeoutMs?: number;
  /** The group is only a label on single servers. `desired` then counts them, and nothing replaces one that dies. */
  readonly labelOnly?: boolean;
}

export interface Group extends GroupSettings, GroupTraits {
  readonly name: string;
  readonly createdAt: number;
  /** It has been deleted, and stays listed until its last instance is gone. */
  readonly deleting?: boolean;
  /** By id, oldest first. */
  readonly instances: ReadonlyMap<string, Instance>;
}

export type CloudChange =
  | { type: 'group'; group: Group }
  | { type: 'instance'; instance: Instance; previous?: Instance }
  | { type: 'gone'; instance: Instance }
  | { type: 'launch-failed'; group: Group };

export interface Shortage {
  /** Every group, if absent. */
  group?: string;
  /** How many more launches succeed. */
  remaining: number;
  onRefusal?(): void;
}

/**
 * Groups of servers that move towards their desired size asynchronously. A fake API is written on top of these
 * methods. They check no limits, because the API decides what is a valid request. Naming a group or instance that does
 * not exist throws.
 */
export interface CloudControls {
  groups(): Group[];
  group(name: string): Group | undefined;
  instance(id: string): Instance | undefined;
  /** Launches and terminations follow later. A group that is too large loses its busiest unprotected instances. */
  update(group: string, settings: Partial<GroupSettings>): void;
  /** Adds a pending instance at once, and raises `desired` for it. Without capacity nothing changes, and none is given. */
  create(group: string, options?: { name?: string }): Instance | undefined;
  /** Starts to remove this instance. If it is already terminating, nothing changes, `desired` included. */
  terminate(id: string, options: { decrement: boolean }): void;
  protect(id: string, isProtected: boolean): void;
  subscribe(listener: (change: CloudChange) => void): void;
  /** Runs `work` at once. The changes that it makes are one operation, which ends when the cloud has carried them out. */
  operate(action: Operation['action'], work: () => void): Operation;
  operation(id: string): Operation | undefined;
}

/** Adds what AWS can do and a plugin cannot, and the operations of a scenario. */
export interface Cloud extends CloudControls {
  /** Every instance, including one that was detached from a group that has since been deleted. */
  instances(): Instance[];
  update(group: string, settings: Partial<GroupSettings & Pick<GroupTraits, 'tags' | 'suspended'>>): void;
  /** Terminates every instance that is not detached, without waiting for a hook. The group is then `deleting`. */
  removeGroup(name: string): void;
  /** `undefined` puts the instance back. `desired` is left alone, so the group makes up the difference. */
  setAside(id: string, where: Instance['setAside']): void;
  setHealth(id: string, healthy: boolean): void;
  /** The server stops now, whatever its group does. The group replaces it once its health checks notice. */
  powerOff(id: string, cause: 'name' | 'interruption'): void;
  /** For an instance that a termination hook holds: `heartbeat` starts the timeout again, and `release` ends it. */
  heartbeat(id: string): void;
  release(id: string): void;

  addGroup(name: string, settings: GroupSettings & Partial<GroupTraits>): void;
  /** Adds a running instance at once, whatever is stalled or short, and leaves `desired` alone unless it counts. */
  launch(group: string, options?: { name?: string; protected?: boolean; zone?: string; spot?: boolean }): Instance;
  /** The instance is gone at once, without any request, as in a hardware failure. */
  vanish(id: string): void;
  /** Returns the function that ends the shortage. */
  limit(shortage: Shortage): () => void;
  /** Returns the function that ends the fault. An operation that it has doomed still fails. */
  failOperations(fault: OperationFault): () => void;
  /** The listener is told when an operation begins, and when it ends. */
  onOperation(listener: OperationListener): void;
  /** No group starts an instance until the returned function is called. */
  holdGrowth(): () => void;
}
