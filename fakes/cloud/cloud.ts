/** A server. It is `pending` while it boots, and stays listed as `terminating` until it is gone. */
export interface Instance {
  readonly id: string;
  readonly name: string;
  readonly group: string;
  readonly state: 'pending' | 'running' | 'terminating';
  /** Shields a running instance from a lowered `desired`, though not from removal by name. */
  readonly protected: boolean;
  readonly launchedAt: number;
  /** For a terminating instance: whether a caller named it, or the group picked it because it was above `desired`. */
  readonly chosenBy?: 'name' | 'policy';
}

interface GroupSettings {
  readonly min: number;
  readonly max: number;
  readonly desired: number;
  /** Whether instances launched from now on are protected. */
  readonly protectNew: boolean;
}

export interface Group extends GroupSettings {
  readonly name: string;
  readonly createdAt: number;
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
  onRefusal?(group: Group): void;
}

/**
 * Groups of servers that move towards their desired size asynchronously. A fake API is written on top of these
 * methods. They check no limits, because the API decides what is a valid request. Naming a group or instance that does not exist throws.
 */
export interface CloudControls {
  groups(): Group[];
  group(name: string): Group | undefined;
  instance(id: string): Instance | undefined;
  /** Launches and terminations follow later. A group that is too large loses its busiest unprotected instances. */
  update(group: string, settings: Partial<GroupSettings>): void;
  /** Starts to remove this instance. If it is already terminating, nothing changes, `desired` included. */
  terminate(id: string, options: { decrement: boolean }): void;
  protect(id: string, isProtected: boolean): void;
  subscribe(listener: (change: CloudChange) => void): void;
}

/** Adds the operations that only a scenario may use, and no API. */
export interface Cloud extends CloudControls {
  addGroup(name: string, settings: GroupSettings): void;
  /** Adds a running instance at once, whatever is stalled or short, and leaves `desired` alone. */
  launch(group: string, options?: { name?: string; protected?: boolean }): Instance;
  /** The instance is gone at once, without any request, as in a hardware failure. */
  vanish(id: string): void;
  /** Returns the function that ends the shortage. */
  limit(shortage: Shortage): () => void;
}
