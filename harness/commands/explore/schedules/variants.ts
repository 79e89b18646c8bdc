import fc from 'fast-check';
import { operations } from './arbitraries.ts';
import { OPERATIONS } from './operations.ts';
import type { RequestFaultName } from './request-faults.ts';
import { HEAL, type Schedule, type ScheduleEntry, WAIT } from './schedule.ts';
import type { Setting } from './setting.ts';
import type { Trigger } from './triggers.ts';

/** A fault, and the request of an earlier run at which it is to be injected. */
export interface Aim {
  fault: RequestFaultName;
  trigger: Trigger;
}

/** The weights of operations while a request is held. They favour the races that have caused outages. */
const RACES = { launch: 24, resize: 14, sicken: 6, mark: 6, heal: 8, shortage: 1, interrupt: 4 };
const SLOW = Object.fromEntries(
  Object.entries(OPERATIONS).flatMap(([name, { takesTime }]) => (takesTime ? [[name, 0]] : [])),
);

/**
 * A fault starts to count requests when the one before it has fired. Its `skip` therefore leaves out the requests up to
 * that one, if both are in the same entry.
 */
function skipAfter(earlier: Trigger | undefined, trigger: Trigger, seen: readonly Trigger[]): number {
  if (earlier?.entry !== trigger.entry) return trigger.skip;
  const between = seen.slice(seen.indexOf(earlier) + 1, seen.indexOf(trigger));
  return between.filter(({ request }) => request === trigger.request).length;
}

/**
 * Generates the schedule with these request faults added, and says which entry each aim has become. `seen` has the
 * triggers of the schedule's run, in their order.
 */
export function withFaults(
  { pools, entries }: Schedule,
  aims: readonly Aim[],
  seen: readonly Trigger[],
  setting: Setting,
): fc.Arbitrary<{ schedule: Schedule; added: { aim: Aim; entry: ScheduleEntry }[] }> {
  const meanwhile = fc.array(operations(setting, { ...RACES, ...SLOW }), { minLength: 1, maxLength: 2 });
  const inOrder = aims.toSorted((a, b) => seen.indexOf(a.trigger) - seen.indexOf(b.trigger));
  const injections = inOrder.map((aim, index) => {
    const { fault, trigger } = aim;
    const skip = skipAfter(inOrder[index - 1]?.trigger, trigger, seen);
    const place = trigger.kind === 'watch' ? fc.nat(Math.max(0, entries.length - 1)) : fc.constant(trigger.entry);
    return fc
      .tuple(place, meanwhile)
      .map(([place, meanwhile]) => ({ aim, place, entry: { fault, request: trigger.request, skip, meanwhile } }));
  });
  return fc.tuple(...injections).map((added) => {
    const at = (index: number) => added.filter(({ place }) => place === index).map(({ entry }) => entry);
    const last = at(entries.length);
    // The final `settle` clears all faults. To reach a request that was sent during it, the variant clears them first.
    const ending = last.length > 0 ? [HEAL, ...last, WAIT] : [];
    const all = [...entries.flatMap((entry, index) => [...at(index), entry]), ...ending];
    return { schedule: { pools, entries: all }, added };
  });
}
