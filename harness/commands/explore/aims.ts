import { fraction } from './sample.ts';
import { causeOf, REQUEST_FAULTS, type RequestFaultName } from './schedules/request-faults.ts';
import type { Setting } from './schedules/setting.ts';
import { siteOf, type Trigger } from './schedules/triggers.ts';
import type { Aim } from './schedules/variants.ts';

export type Tried = Record<string, number>;

interface Aiming {
  setting: Setting;
  tried: Tried;
  /** Seeds the choices that are left to chance. */
  dice: unknown[];
  chanceOfNews(cause: string): number;
}

/** The name under which a search counts how often it has tried a kind of fault at a site. */
export const targetOf = ({ fault, trigger }: Aim): string => `${fault} on ${siteOf(trigger)}`;

/**
 * Lists each kind of fault at each site, the most overdue first. A try lowers a target so steeply that the others at
 * its site come first. Only a race falls slowly, since what happens meanwhile makes it another race each time.
 */
function targetsAmong(triggers: readonly Trigger[], { setting, tried, dice, chanceOfNews }: Aiming) {
  const sites = new Map<string, Trigger[]>();
  for (const trigger of triggers) {
    const site = siteOf(trigger);
    if (!sites.has(site)) sites.set(site, []);
    sites.get(site)?.push(trigger);
  }
  const faults = (Object.keys(REQUEST_FAULTS) as RequestFaultName[]).filter(
    (fault) => REQUEST_FAULTS[fault].next !== 'freeze' || (setting.replicas ?? 1) > 1,
  );
  const targets = [...sites.values()].flatMap((all) => {
    const trigger = all[0] as Trigger;
    return faults.flatMap((fault) => {
      const { weights, lasts } = REQUEST_FAULTS[fault];
      const weight = trigger.weight * (weights[trigger.kind] ?? 0);
      if (weight === 0) return [];
      const target = targetOf({ fault, trigger });
      const wear = (1 + (tried[target] ?? 0)) ** (lasts === 'brief' ? 1.5 : 3);
      const news = chanceOfNews(causeOf(fault, trigger.request)) ** 2;
      return [{ fault, all, due: ((weight * news) / wear) * (1 + fraction(target, ...dice) / 2) }];
    });
  });
  return targets.sort((a, b) => b.due - a.due);
}

const isCrash = (fault: RequestFaultName) => REQUEST_FAULTS[fault].next === 'crash';

/**
 * Chooses the faults that are most overdue, each for a request of its own. Within one entry only a write can follow
 * another fault, since a run keeps too few of its reads to count them.
 */
export function aimsFor(triggers: readonly Trigger[], aiming: Aiming, most: number): Aim[] {
  const aims: Aim[] = [];
  const goesWith = (one: Trigger, other: Trigger) =>
    one !== other &&
    (one.entry !== other.entry || (triggers.indexOf(one) > triggers.indexOf(other) ? one : other).kind === 'write');
  for (const { fault, all } of targetsAmong(triggers, aiming)) {
    // A new process may have forgotten what an earlier fault did to the old one, which would hide the damage.
    const hides = (one: Trigger, { fault: other, trigger }: Aim) =>
      isCrash(triggers.indexOf(one) > triggers.indexOf(trigger) ? fault : other);
    const free = all.filter((one) => aims.every((aim) => goesWith(one, aim.trigger) && !hides(one, aim)));
    const trigger = free[Math.floor(fraction(fault, ...aiming.dice) * free.length)];
    if (trigger && aims.push({ fault, trigger }) === most) break;
  }
  return aims;
}
