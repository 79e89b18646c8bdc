import type { Flag } from '../controller/command-line.ts';
import type { DescribedPool } from './described-pool.ts';

/** The MachineDeployments that an autoscaler with these flags discovers: by namespace, by cluster and by labels. */
export function managedDeployments(pools: readonly DescribedPool[], flags: readonly Flag[]): DescribedPool[] {
  const selecting = flags.filter(({ name }) => name === 'node-group-auto-discovery');
  if (selecting.length === 0 || selecting.some(({ missing }) => missing)) return [...pools];
  const selectors = selecting.map(({ value = '' }) =>
    value
      .replace(/^clusterapi:/, '')
      .split(',')
      .filter(Boolean),
  );
  return pools.filter(({ scope, cluster, tags }) => {
    const meets = (term: string) => {
      const [key = '', value] = term.split('=');
      if (key === 'namespace' || key === 'clusterName')
        return ((key === 'namespace' ? scope : cluster) ?? value) === value;
      return tags?.[key] === value;
    };
    return selectors.some((terms) => terms.every(meets));
  });
}

/**
 * The Auto Scaling groups that an autoscaler with these flags manages, with the limits that it goes by. In a run it
 * manages every pool, so the others must not be in the fleet.
 */
export function managedGroups(groups: readonly DescribedPool[], flags: readonly Flag[]): DescribedPool[] {
  const selecting = flags.filter(({ name }) => name === 'nodes' || name === 'node-group-auto-discovery');
  if (selecting.length === 0 || selecting.some(({ missing }) => missing)) return [...groups];
  const valuesOf = (wanted: string) => selecting.filter(({ name }) => name === wanted).map(({ value = '' }) => value);
  const listed = valuesOf('nodes').map((value) => /^(\d+):(\d+):(.+)$/.exec(value) ?? []);
  const selectors = valuesOf('node-group-auto-discovery').map((value) => value.replace(/^asg:tag=/, '').split(','));
  return groups.flatMap((group) => {
    const [, min, max] = listed.find(([, , , name]) => name === group.names[0]) ?? [];
    if (max) return [{ ...group, settings: { ...group.settings, min: Number(min), max: Number(max) } }];
    const hasTag = (wanted: string) => {
      const [key = '', value] = wanted.split('=');
      return group.tags?.[key] !== undefined && (!value || group.tags[key] === value);
    };
    return selectors.some((tags) => tags.every(hasTag)) ? [group] : [];
  });
}
