import type { z } from 'zod';
import type { Role } from '../../model/event.ts';
import type { Run } from '../run.ts';

/** The names that a step mentions or introduces, so that they are checked when the contract is loaded. */
export interface Uses {
  pool?: string;
  /** What a pool `serves`. */
  workload?: string;
  machine?: string | string[];
  fault?: string | string[];
  role?: Role;
  expression?: string;
  /** The expression is about one pool or event, and may use their variables. */
  onEvent?: boolean;
  newMachine?: string;
  newFault?: string;
}

/** One word of the step vocabulary. The contract schema and the reference page are made from these. */
export interface Step<Args = unknown> {
  name: string;
  /** Actions and faults happen in one turn of the scenario. Controllers start at the first barrier. */
  kind: 'action' | 'fault' | 'barrier';
  /** An action that starts the controllers as a barrier does, and takes its own turns. */
  needsController?: boolean;
  description: string;
  examples: string[];
  schema: z.ZodType<Args>;
  uses?(args: Args): Uses;
  /** What the journal says of it. */
  describe(args: Args): string;
  perform(args: Args, run: Run): void | Promise<void>;
}

export const defineStep = <Args>(step: Step<Args>): Step => step as Step;
