import type { Contract, Invariant } from '../../../contract/contract.ts';
import type { Expectation } from '../../../contract/expectation.ts';
import { createMonitor, type Violation } from '../../../judge/monitor.ts';
import type { Event } from '../../../model/event.ts';
import type { Entry } from './entry.ts';
import type { Replay } from './replay.ts';

export interface Breach {
  violation: Violation;
  /** The change of size that broke the invariant, or that made the platform break it. */
  write: Event;
  entry: Entry;
}

/**
 * The part of the bundled invariants that records can decide: what they demand of a change of size, and of a machine
 * that the platform picks. The rest needs pods, or a fleet that is known to have come to rest.
 */
export function decidable(invariants: Invariant[]): Invariant[] {
  return invariants
    .map((invariant) => ({ ...invariant, expect: invariant.expect.flatMap(ifDecidable) }))
    .filter(({ expect }) => expect.length > 0);
}

function ifDecidable(expectation: Expectation): Expectation[] {
  const { on, always, never } = expectation;
  const rule = always ?? never ?? '';
  if ((on !== 'pool.resized' && on !== 'machine.deleting') || /\.pods\b|rollingOut/.test(rule)) return [];
  if (!/pool\.(unfilled|surplus)/.test(rule)) return [expectation];
  // A rule that counts machines holds only where the records show them.
  const guarded = always
    ? { always: `!has(event.after.shown) || (${rule})` }
    : { never: `has(event.after.shown) && (${rule})` };
  return [{ ...expectation, ...guarded }];
}

/** Finds the first write of the autoscaler's that breaks an invariant, with the monitor that judges runs. */
export function findBreach(
  { events, origins }: Replay,
  rules: { contract: Contract; invariants: Invariant[] },
): Breach | undefined {
  const monitor = createMonitor(rules);
  for (const event of events) monitor.observe(event);
  if (monitor.errors[0]) throw new Error(`The records could not be judged: ${monitor.errors[0]}`);
  const breaches = monitor.violations.flatMap((violation) => {
    const { pool, seq } = events[violation.seq - 1] as Event;
    const write = events
      .slice(0, seq)
      .findLast(
        (event) =>
          event.pool === pool &&
          event.role &&
          event.type === 'pool.resized' &&
          (event.seq === seq || changeOf(event) < 0),
      );
    const entry = write && origins.get(write);
    return write && entry ? { violation, write, entry } : [];
  });
  return breaches.sort((a, b) => a.write.seq - b.write.seq)[0];
}

export const changeOf = ({ type, before, after }: Event): number =>
  type === 'pool.resized' ? Number(after?.desired) - Number(before?.desired) : 0;
