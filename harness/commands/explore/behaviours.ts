import type { Machine, Pool } from '../../model/entities.ts';
import { changesFleet, type Event } from '../../model/event.ts';
import { Fleet } from '../../model/fleet.ts';

/** The states of a pool that a controller has to tell apart. */
const POOL_STATES: Record<string, (pool: Pool) => boolean> = {
  'at-min': ({ desired, min }) => min > 0n && desired <= min,
  'at-max': ({ desired, max }) => desired >= max,
  unfilled: ({ unfilled }) => unfilled > 0n,
  surplus: ({ surplus }) => surplus > 0n,
  'rolling-out': ({ rollingOut }) => rollingOut,
  'some-deleting': ({ machines }) => machines.some(({ deleting }) => deleting),
  'some-marked': ({ machines }) => machines.some(({ live, marked }) => live && marked),
  'some-sick': ({ machines }) => machines.some(({ live, inService, healthy }) => live && inService && !healthy),
  'some-preserved': ({ preserved }) => preserved > 0n,
};

const MACHINE_STATES: Record<string, (machine: Machine) => boolean> = {
  pending: ({ exists, inService }) => exists && !inService,
  sick: ({ inService, healthy }) => inService && !healthy,
  marked: ({ marked }) => marked,
  outdated: ({ outdated }) => outdated,
  busy: ({ podsByName }) => podsByName.size > 0,
  stopping: ({ stoppingByName }) => stoppingByName.size > 0,
};

const statesOf = <T>(table: Record<string, (one: T) => boolean>, one: T | undefined) =>
  one ? Object.keys(table).filter((name) => table[name]?.(one)) : [];

function actOf({ type, before, after }: Event): string {
  if (type.endsWith('.resized')) return `${type} ${Number(after?.desired) > Number(before?.desired) ? 'up' : 'down'}`;
  return type;
}

/**
 * Lists what the controllers did in a run, in terms that hold no name, count or time: each kind of change, with the
 * state of the pool and of the machine that it was made in, and with the setback that came just before it. Two runs
 * with the same list have probably taken the same paths through the controller.
 */
export function behavioursOf(events: readonly Event[]): string[] {
  const fleet = new Fleet();
  const seen = new Set<string>();
  let setback: string | undefined;
  for (const event of events) {
    const { type, role, request } = event;
    if (type === 'liveness.offered') break;
    if (request && (request.status ?? 500) >= 400) setback = `${request.names[0]} got ${request.status ?? 'no reply'}`;
    else if (type === 'process.killed' || type === 'process.paused') setback = type;
    else if (role && changesFleet(event)) {
      const machine = fleet.machines.get(event.machine ?? '');
      const pool = fleet.pools.get(event.pool ?? machine.pool);
      const act = `${role} ${actOf(event)}`;
      seen.add(`${act} in a pool that is ${statesOf(POOL_STATES, pool)}`);
      if (event.machine) seen.add(`${act} on a machine that is ${statesOf(MACHINE_STATES, machine)}`);
      if (setback) seen.add(`${act} after ${setback}`);
      setback = undefined;
    }
    fleet.apply(event);
  }
  return [...seen];
}
