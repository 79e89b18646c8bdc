import type { Node } from './node.ts';
import type { NodeTemplate } from './node-template.ts';

export interface Machine {
  /** Never reused: the UID of a Machine, or the id of an instance. */
  id: string;
  name: string;
  providerId?: string;
  /** Its MachineSet, on a platform that has them. */
  set?: string;
  node?: Node;
  /** It is being deleted, or the pool was already lowered for it. Either way it must not cost another decrement. */
  leaving: boolean;
  /** The platform has begun to delete it. */
  deleting: boolean;
  /** This autoscaler has marked it as the next to go. */
  marked: boolean;
}

export interface Pool {
  name: string;
  min: number;
  max: number;
  desired: number;
  /** Ids of the machines that `desired` was lowered for, on a platform that needs a ledger of them. */
  decremented: string[];
  machines: Machine[];
  template?: NodeTemplate;
}

/**
 * A platform, as the loop sees it. Any call may fail halfway, or be the last thing that the process does, so each
 * leaves enough behind for a later loop to finish or undo it.
 */
export interface Provider {
  readPools(nodesByProviderId: ReadonlyMap<string, Node>): Promise<Pool[]>;
  /** Clears up after earlier work, of this process or one that has died. */
  tidy(pool: Pool): Promise<void>;
  /** Takes back a request for machines that the platform has failed to meet. Says whether there was one. */
  withdrawUnmet?(pool: Pool, podsAreWaiting: boolean): Promise<boolean>;
  raise(pool: Pool, size: number): Promise<void>;
  /** Whether lowering the pool now would remove the chosen machines and no others. */
  mayShrink(pool: Pool): Promise<boolean>;
  /** Removes this drained machine and lowers the pool by one, however often it is called. */
  remove(pool: Pool, machine: Machine): Promise<void>;
  /** Calls a removal off. False if it is too late for that. */
  spare(pool: Pool, machine: Machine): Promise<boolean>;
}

export function staying(pool: Pool): Machine[] {
  return pool.machines.filter((machine) => !machine.leaving);
}
