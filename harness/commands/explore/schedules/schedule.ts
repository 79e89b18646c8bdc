import type { RequestName } from '../../../model/request-names.ts';
import type { OperationName } from './operations.ts';
import type { RequestFaultName } from './request-faults.ts';

/**
 * The compact form from which a contract is generated. Every value of this type gives a valid and fair contract,
 * because numbers that select something wrap around. Shrinking may therefore drop or reduce any part.
 */
export interface Schedule {
  pools: PoolDraft[];
  entries: ScheduleEntry[];
}

export interface PoolDraft {
  /** The workload on each machine of the pool. */
  machines: ('pinned' | 'idle' | 'movable')[];
  /** This number and those below are mapped to values that suit the pool, so any number is valid. */
  min: number;
  headroom: number;
  strategy: number;
  policy: number;
  preserveMax: number;
  protected: boolean;
  /** Selects what makes its pods hard to drain. With 0, nothing does. */
  pods: number;
}

export type ScheduleEntry = Operation | RequestFault;

/** Something that the operator, the workload or the platform does. */
export interface Operation {
  name: OperationName;
  /** Selects the pool or machine that the operation applies to. */
  target: number;
  /** Selects the operation's size, or one of its forms. */
  amount: number;
}

/** A fault that is injected into one of the controller's requests. `request` and `skip` select that request. */
export interface RequestFault {
  fault: RequestFaultName;
  request: RequestName;
  skip: number;
  /** What happens while the request is held. */
  meanwhile: Operation[];
}

export const WAIT: Operation = { name: 'wait', target: 0, amount: 0 };
export const EFFECT: Operation = { name: 'effect', target: 0, amount: 0 };
export const HEAL: Operation = { name: 'heal', target: 0, amount: 0 };
export const HORIZON: Operation = { name: 'time', target: 0, amount: 3 };
