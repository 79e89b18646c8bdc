import { z } from 'zod';

const UNITS = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };
const PART = /(\d+(?:\.\d+)?)(ms|h|m|s)/g;
const MAX_MS = 7 * 24 * UNITS.h;

const unitless = ({ input }: { input?: unknown }) =>
  input === undefined
    ? undefined
    : `${JSON.stringify(input)} is not a duration. Give it a unit, as in 90s, 6m or 1m30s.`;

export const duration = z
  .string({ error: unitless })
  .regex(/^(\d+(\.\d+)?(ms|h|m|s))+$/, { error: unitless })
  .refine((text) => toMs(text) <= MAX_MS, 'a duration is at most 168h.')
  // One spelling, so that 90s and 1m30s give the same journal.
  .overwrite((text) => (text.replace(PART, '') === '' ? formatDuration(toMs(text)) : text));

export function toMs(text: string): number {
  const parts = [...text.matchAll(PART)].map(([, amount, unit]) => Number(amount) * UNITS[unit as keyof typeof UNITS]);
  return Math.round(parts.reduce((total, part) => total + part, 0));
}

export function formatDuration(ms: number): string {
  let rest = Math.round(ms);
  let text = '';
  for (const [unit, size] of Object.entries(UNITS)) {
    if (rest >= size) text += `${Math.floor(rest / size)}${unit}`;
    rest %= size;
  }
  return text || '0s';
}

/** A duration, or `horizon`: longer than any wait that the controller under test makes before it acts. */
export const span = z.union([z.literal('horizon'), duration], { error: unitless });

export const spanToMs = (text: string, horizonMs: number): number => (text === 'horizon' ? horizonMs : toMs(text));
