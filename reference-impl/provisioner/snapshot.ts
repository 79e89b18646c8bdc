import type { Budget } from '../autoscaler/budget.ts';
import type { Node } from '../autoscaler/node.ts';
import type { Pod } from '../autoscaler/pod.ts';
import type { Instance } from './ec2.ts';
import { type Claim, type Pool, STARTUP_TAINT } from './objects.ts';

/** A claim, with what else has been seen of its machine. */
export interface Machine {
  claim: Claim;
  /** Absent until the launch is recorded, and while the cloud's list lags. */
  instance?: Instance;
  node?: Node;
}

export interface Snapshot {
  pools: Pool[];
  machines: Machine[];
  /** Instances that are alive, and that no claim has recorded or is about to. */
  orphans: Instance[];
  nodes: Node[];
  /** Pods that the scheduler has found no node for. */
  pending: Pod[];
  budgets: Budget[];
}

export const machinesOf = (pool: Pool, { machines }: Snapshot) =>
  machines.filter(({ claim }) => claim.pool === pool.name);
export const isClosed = (node: Node) => node.taints.some(({ key }) => key === STARTUP_TAINT);
