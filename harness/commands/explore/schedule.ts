import type { z } from 'zod';
import type { contractSchema } from '../../contract/contract.ts';
import type { Role } from '../../model/event.ts';
import type { Feature } from '../../model/features.ts';
import type { RequestName } from '../../model/request-names.ts';
import type { ActName } from './acts.ts';
import type { MishapName } from './mishaps.ts';

/** All that the explorer knows of what it explores. */
export interface Setting {
  role: Role;
  features: readonly Feature[];
  /** Time is virtual, so a long wait costs little. */
  virtual: boolean;
}

/**
 * A contract before it is spelled out. Every value of this type makes a valid and fair contract, since numbers that
 * pick something wrap around. So shrinking may drop or lessen any part.
 */
export interface Schedule {
  pools: PoolDraft[];
  moves: Move[];
}

export interface PoolDraft {
  /** What runs on each. */
  machines: ('pinned' | 'idle' | 'movable')[];
  /** These wrap around to a value that suits the pool's size. */
  min: number;
  headroom: number;
  strategy: number;
  policy: number;
  preserveMax: number;
  protected: boolean;
}

export type Move = Act | Aim;

/** Something that the operator, the workload or the platform does. */
export interface Act {
  act: ActName;
  /** Which pool or machine. */
  target: number;
  /** How much, or which variant. */
  amount: number;
}

/** A mishap that befalls one request. */
export interface Aim {
  mishap: MishapName;
  request: RequestName;
  skip: number;
  /** What happens while the request is held. */
  meanwhile: Act[];
}

/** A contract as its file has it, with no defaults filled in. */
export type Document = z.input<typeof contractSchema>;
export type WrittenStep = Document['steps'][number];
