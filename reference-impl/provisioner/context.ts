import type { Context as AutoscalerContext } from '../autoscaler/context.ts';
import type { DrainParts } from '../autoscaler/drainer.ts';
import type { Node } from '../autoscaler/node.ts';
import type { Room } from '../autoscaler/planning/room.ts';
import type { Claims } from './claims.ts';
import type { Ec2 } from './ec2.ts';
import type { Claim, Pool } from './objects.ts';
import type { Machine, Snapshot } from './snapshot.ts';

export interface Context extends Omit<AutoscalerContext, 'poolNames'> {
  claims: Claims;
  ec2: Ec2;
  parts: Parts;
  /** The pools whose last launch found no capacity. */
  outOfCapacity: { start(pool: string): void; has(pool: string): boolean };
}

/** The pieces of the provisioner that a defect can replace. */
export interface Parts extends DrainParts {
  takeSnapshot(context: Context): Promise<Snapshot>;
  /** The client token of a claim's launch. */
  tokenFor(claim: Claim): string;
  isLaunching(machine: Machine): boolean;
  headroomOf(pool: Pool, snapshot: Snapshot): number;
  isLost(machine: Machine, now: number): boolean;
  adoptOrphans(context: Context, snapshot: Snapshot): Promise<void>;
  isDrifted(pool: Pool, claim: Claim): boolean;
  allowanceOf(pool: Pool, machines: Machine[]): number;
  /** Finds room for a node's pods on other Nodes, and says whether there was any. */
  vacate(room: Room, node: Node): boolean;
  hasEnded(machine: Machine): boolean;
}
