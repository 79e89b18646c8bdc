import type { Resource } from '../kubernetes/resource.ts';
import type { Scalable, Strategy } from '../pool.ts';

export type Phase = 'Pending' | 'Running' | 'Unknown' | 'Failed' | 'Terminating';

export interface MachineSpec {
  class: { kind: string; name: string };
  healthTimeout?: string;
  failedMachinePreserveTimeout?: string;
}

interface CurrentStatus {
  phase?: Phase;
  /** When the phase was entered. */
  lastUpdateTime?: string;
  preserveExpiryTime?: string;
}

export type Deployment = Scalable<{ strategy?: { rollingUpdate?: Strategy }; failedMachinePreserveMax?: number }>;

type Machine = Resource<MachineSpec, { currentStatus?: CurrentStatus }>;

export const specOf = (machine: Resource) => (machine as Machine).spec;
export const statusOf = (machine: Resource) => (machine as Machine).status?.currentStatus ?? {};

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** Reads a Go duration, such as `1h30m0s`. */
export function milliseconds(duration: string): number {
  if (!/^(\d+(\.\d+)?(ms|s|m|h))+$/.test(duration)) throw new Error(`"${duration}" is not a duration, such as 1h30m`);
  const terms = [...duration.matchAll(/([\d.]+)(ms|s|m|h)/g)];
  return terms.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (UNIT_MS[unit] ?? 0), 0);
}
