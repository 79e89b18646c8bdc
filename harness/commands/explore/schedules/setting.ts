import type { Given } from '../../../contract/given.ts';
import type { Role } from '../../../model/event.ts';
import type { Feature } from '../../../model/features.ts';

/** All that the explorer knows about the controller and its platform. */
export interface Setting {
  role: Role;
  features: readonly Feature[];
  /** The role of a second controller, and how many replicas the first has. */
  alongside?: Role;
  replicas?: number;
  /** Whether time is virtual or fast-forwarded, in which case a long wait costs little. */
  cheapTime: boolean;
  /** The user's own pools, which take the place of generated ones. */
  fleet?: Given;
}
