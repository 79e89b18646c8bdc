import type { z } from 'zod';
import type { Role } from '../../model/event.ts';
import type { RequestName } from '../../model/request-names.ts';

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
  /** The step says that the contract goes on even if the expression never holds, so a plain `false` is meant. */
  mayNeverHold?: boolean;
  /** The requests that a fault has to catch for the contract to pass. */
  request?: RequestName | RequestName[];
  newMachine?: string;
  newFault?: string;
}

/**
 * One kind of step, as a contract writes it. The contract schema and the reference page are made from these. What a
 * step does to a run is in the file of the same name in runner/steps/.
 */
export interface Step<Args = unknown, Name extends string = string> {
  name: Name;
  /** An action or a fault takes effect at one moment. A barrier waits, and the first barrier starts the controllers. */
  kind: 'action' | 'fault' | 'barrier';
  /** Set for an action that needs running controllers, and so starts them as a barrier does. */
  needsController?: boolean;
  description: string;
  examples: string[];
  schema: z.ZodType<Args>;
  uses?(args: Args): Uses;
  /** What the journal says of the step. */
  describe(args: Args): string;
}

export const defineStep = <Args, Name extends string>(step: Step<Args, Name>) => step;
