import { annotated, type CustomObject } from '../kubernetes.ts';
import type { NodeTemplate } from '../node-template.ts';
import type { Machines } from './machines.ts';

const LEDGER = 'scalesafe.dev/decremented-for';
const WRITTEN_OVER = 'scalesafe.dev/written-over';

interface PoolState {
  desired: number;
  /** The ledger: UIDs of the machines that `desired` has already been lowered for. */
  decremented: string[];
}

/** A pool as it was at one read. */
interface PoolRecord extends PoolState {
  min: number;
  max: number;
  template?: NodeTemplate;
  /** One atomic write, refused with 409 if the pool has changed since this read. */
  write(changes: Partial<PoolState>): Promise<void>;
}

/** What a platform must offer so that machines can be removed with a ledger (see `removeMachine`). */
export interface PoolStore {
  /** Returns nothing if there is no such pool, or it has no limits and so is not the autoscaler's to manage. */
  readPool(pool: string): Promise<PoolRecord | undefined>;
  machines: Machines;
  /** `owners` are the sets that the pool's machines belong to. */
  isRollingOut(pool: string, owners: string[]): Promise<boolean>;
}

export function parseLimits(min: string | undefined, max: string | undefined) {
  return /^\d+$/.test(min ?? '') && /^\d+$/.test(max ?? '') ? { min: Number(min), max: Number(max) } : undefined;
}

function ledgers(object: CustomObject): Record<string, string[] | undefined> {
  return JSON.parse(object.metadata.annotations?.[LEDGER] ?? '{}');
}

/** The annotation maps pool names to UIDs, since one Rancher object holds many pools. */
export function readLedger(object: CustomObject, pool: string): string[] {
  return ledgers(object)[pool] ?? [];
}

/** Always changes the object, so that writing it moves `resourceVersion` on even if size and ledger stay the same. */
export function withLedger<T extends CustomObject>(object: T, pool: string, decremented: string[]): T {
  const text = JSON.stringify({ ...ledgers(object), [pool]: decremented.length > 0 ? decremented : undefined });
  return annotated(object, {
    [LEDGER]: text === '{}' ? undefined : text,
    [WRITTEN_OVER]: object.metadata.resourceVersion,
  });
}
