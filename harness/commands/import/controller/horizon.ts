import { duration, toMs } from '../../../contract/duration.ts';
import { TIMEOUTS } from '../../../model/timeouts.ts';
import type { Flag } from './command-line.ts';

export interface Timer {
  name: string;
  ms: number;
}

const MINUTE = 60_000;
const LONGEST_HORIZON = 168 * 60 * MINUTE;

/** Durations after which the controller does nothing to a fleet: those of caches, health checks, logs and leases. */
const NOT_A_WAIT =
  /cache|refresh|sync-period|reset-timeout|^max-(inactivity|failing-time|startup-time)$|^log-|^leader-elect/i;

export function timersOf(settings: readonly Pick<Flag, 'name' | 'value'>[]): Timer[] {
  const last = new Map(settings.map(({ name, value = '' }) => [name, value]));
  return [...last].flatMap(([name, value]) => {
    if (NOT_A_WAIT.test(name)) return [];
    if (/\bNodeRepair=true/.test(value)) return [{ name: 'the wait of NodeRepair', ms: 30 * MINUTE }];
    if (name.endsWith('-sec') && /^\d+$/.test(value)) return [{ name, ms: Number(value) * 1000 }];
    return /^(\d+(\.\d+)?(ms|h|m|s))+$/.test(value) ? [{ name, ms: toMs(value) }] : [];
  });
}

/**
 * A horizon above the user's timers, or undefined if the preset's is. Like the default, it is half as long again as the
 * longest wait. A wait begins in one loop and is noticed in another, so it also leaves room for two slow loops.
 */
export function horizonAbove(
  timers: readonly Timer[],
  ofPreset?: string,
): { horizon: string; longest: Timer; suffices: boolean } | undefined {
  const [longest] = [...timers].sort((a, b) => b.ms - a.ms);
  const loopMs = timers.find(({ name }) => name === 'scan-interval')?.ms ?? 0;
  const presetMs = ofPreset ? toMs(ofPreset) : TIMEOUTS.horizon;
  const waitMs = Math.max(longest?.ms ?? 0, presetMs / 1.5);
  const neededMs = waitMs + Math.max(waitMs / 2, 2 * loopMs);
  if (!longest || neededMs <= presetMs) return undefined;
  const minutes = Math.ceil(Math.min(neededMs, LONGEST_HORIZON) / MINUTE);
  return { horizon: duration.parse(`${minutes}m`), longest, suffices: neededMs <= LONGEST_HORIZON };
}
