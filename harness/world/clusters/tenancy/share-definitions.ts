import { isDeepStrictEqual } from 'node:util';
import type { ApiServer } from '../../../../fakes/kubernetes/api.ts';
import { poll } from '../server/poll.ts';
import {
  createDefinition,
  type Definition,
  discoveredVersions,
  removeDefinition,
  servedVersions,
  untilServed,
} from './definitions.ts';

/** What is installed for one API group. Discovery has one preferred version per group, so groups change as a whole. */
interface Group {
  installed: Definition[];
  tenants: number;
  /** Set when an installation failed halfway, so that the next tenant reinstalls the whole group. */
  incomplete?: boolean;
}

/**
 * Returns the function that a tenant calls to have its definitions served. That resolves, once no other tenant
 * needs conflicting ones, to the function that gives them up. They then stay installed for whoever comes next.
 */
export function shareDefinitions(api: ApiServer): (wanted: readonly Definition[]) => Promise<() => void> {
  const groups = new Map<string, Group>();
  const waiting: (() => void)[] = [];
  let queue: Promise<unknown> = Promise.resolve();

  function groupOf(name: string): Group {
    const group = groups.get(name) ?? { installed: [], tenants: 0 };
    groups.set(name, group);
    return group;
  }

  async function install(name: string, wanted: Definition[]) {
    const group = groupOf(name);
    const swap = conflicts(group, wanted);
    group.incomplete = true;
    if (swap) {
      await Promise.all(group.installed.map((definition) => removeDefinition(api, definition)));
      await poll(`${name} to leave discovery`, async () => {
        const stale = group.installed.flatMap(servedVersions);
        return !(await discoveredVersions(api, name)).some((version) => stale.includes(version));
      });
      group.installed = [];
    }
    const missing = wanted.filter((definition) => !installedAs(group, definition));
    for (const definition of missing) {
      await createDefinition(api, definition);
      group.installed.push(definition);
    }
    await Promise.all(missing.map((definition) => untilServed(api, definition)));
    group.incomplete = false;
  }

  async function tryToEnter(wanted: readonly Definition[], retry: () => void): Promise<(() => void) | undefined> {
    const names = [...new Set(wanted.map(({ spec }) => spec.group))];
    const wantedIn = (name: string) => wanted.filter(({ spec }) => spec.group === name);
    if (names.some((name) => groupOf(name).tenants > 0 && conflicts(groupOf(name), wantedIn(name)))) {
      waiting.push(retry);
      return undefined;
    }
    for (const name of names) await install(name, wantedIn(name));
    for (const name of names) groupOf(name).tenants++;
    return () => {
      for (const name of names) groupOf(name).tenants--;
      for (const wake of waiting.splice(0)) wake();
    };
  }

  return (wanted) =>
    new Promise((resolve, reject) => {
      const attempt = () => {
        queue = queue.then(() => tryToEnter(wanted, attempt)).then((leave) => leave && resolve(leave), reject);
      };
      attempt();
    });
}

function conflicts(group: Group, wanted: Definition[]): boolean {
  if (group.installed.length === 0) return false;
  const versions = (definitions: Definition[]) => new Set(definitions.flatMap(servedVersions));
  const differs = (definition: Definition) =>
    !isDeepStrictEqual(installedAs(group, definition) ?? definition, definition);
  return group.incomplete || wanted.some(differs) || !isDeepStrictEqual(versions(group.installed), versions(wanted));
}

function installedAs(group: Group, { metadata }: Definition): Definition | undefined {
  return group.installed.find((installed) => installed.metadata.name === metadata.name);
}
