import { resourcesOf } from '../../fakes/kubernetes/actors/quantities.ts';
import { secondsTolerated } from '../../fakes/kubernetes/actors/taints.ts';
import type { Problem } from '../system/files/read-yaml.ts';
import { type Given, machineSizeOf, requestsOf } from './given.ts';
import { POD_KEYS, stopsTooLate } from './pod-keys.ts';
import { listOf } from './terms.ts';

type Pool = Given['pools'][string];
type Group = Pool['machines'][number];

/** Finds starting states that no real cluster could be in, and keys that would have no effect. */
export function checkGiven({ pools }: Given): Problem[] {
  return Object.entries(pools).flatMap(([name, pool]) => {
    const path = ['given', 'pools', name];
    const ofGroups = pool.machines.map((group, index) => ({
      path: [...path, 'machines', index],
      message: zoneProblem(group, pool) ?? podProblem(group, pool) ?? roomProblem(group, pool),
    }));
    return [{ path, message: poolProblem(pool) }, ...ofGroups].flatMap(({ path, message }) =>
      message ? [{ path, message }] : [],
    );
  });
}

function poolProblem({ zones = [], taints = [], labels = {} }: Pool): string | undefined {
  const repeated = (items: string[]) => items.find((item, index) => items.indexOf(item) < index);
  const [zone, taint] = [repeated(zones), repeated(taints.map(({ key, effect }) => `${key}:${effect}`))];
  if (zone) return `the zone ${zone} is listed twice. Remove one.`;
  if (taint) return `the taint ${taint} is listed twice. Remove one.`;
  const managed = taints.find(({ key }) => /^node\.kubernetes\.io\/(not-ready|unreachable|unschedulable)$/.test(key));
  if (managed)
    return `Kubernetes sets and removes the taint ${managed.key} itself. Use a \`health\` or \`patch\` step.`;
  const reserved = Object.keys(labels).find((key) => key.startsWith('scalesafe.dev/'));
  return reserved && `the label ${reserved} is the harness's own. Choose another prefix.`;
}

function zoneProblem({ zone }: Group, { zones }: Pool): string | undefined {
  if (zone === undefined || zones?.includes(zone)) return undefined;
  return `the pool is not in the zone ${zone}. Add it to the pool's \`zones\`${zones ? ` (${zones.join(', ')})` : ''}.`;
}

function podProblem(group: Group, { taints = [] }: Pool): string | undefined {
  const key = POD_KEYS.find((one) => group[one] !== undefined);
  if (key && listOf(group.load).every((load) => load === 'daemon'))
    return `\`${key}\` describes pods, but these machines have none that it applies to. Give them a \`load\`.`;
  const evicting = group.tolerations && taints.find((taint) => secondsTolerated(taint, group.tolerations) === 0);
  if (evicting) return `these pods would be deleted at once for the pool's taint ${evicting.key}. Tolerate it.`;
  return stopsTooLate(group);
}

/** Only stated requests are checked, because release 0.1.0 let the default ones add up to more than a machine. */
function roomProblem(group: Group, pool: Pool): string | undefined {
  if (!group.requests) return undefined;
  const size = machineSizeOf(pool);
  const lacking = (['cpu', 'memory'] as const).find((kind) => {
    const each = listOf(group.load).map((load) => resourcesOf(requestsOf(load, group, pool))[kind]);
    return each.reduce((sum, amount) => sum + amount * (group.pods ?? 1), 0) > resourcesOf(size)[kind];
  });
  return (
    lacking &&
    `these pods request more ${lacking} than the machine's ${size[lacking]}. Lower \`requests\`, or raise \`machineSize\`.`
  );
}
