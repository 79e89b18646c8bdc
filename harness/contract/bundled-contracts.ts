import { basename, dirname, relative, sep } from 'node:path';
import { bundled } from '../system/files/bundled.ts';
import { findYaml } from '../system/files/find-yaml.ts';

/** A selector with this prefix means the bundled suite or contract, whatever lies in the working folder. */
export const BUNDLED = 'bundled:';

/** These reproduce particular bugs, so they are run only when they are named. */
const INCIDENT_SUITES = ['incidents', 'findings'];

export interface Catalogue {
  suites: string[];
  /** The suites that hold contracts and not incidents. */
  contractSuites: string[];
  /** Every name by which something bundled can be selected. */
  names: string[];
  inSuite(suite: string): string[];
  /** The files of a suite, of a contract with this full name, or of an incident. */
  byName(name: string): string[] | undefined;
  /** The file of the only contract that has this name after its suite's. */
  byShortName(name: string): string[] | undefined;
}

let catalogue: Catalogue | undefined;

/** The package's files do not change while it runs, so they are listed only once. */
export function readCatalogue(): Catalogue {
  catalogue ??= listBundled();
  return catalogue;
}

/** A bundled file is named after its contract, so a selection by name reads only the files that it needs. */
function listBundled(): Catalogue {
  const folder = bundled('suites');
  const all = findYaml(folder).map((file) => ({
    file,
    name: relative(folder, file).split(sep).join('/').slice(0, -5),
  }));
  const contracts = all.filter(({ name }) => dirname(name) !== 'invariants');
  const suites = [...new Set(contracts.map(({ name }) => dirname(name)))];
  const inSuite = (suite: string) => all.filter(({ name }) => dirname(name) === suite).map(({ file }) => file);
  const sole = (matches: (name: string) => boolean) => {
    const found = contracts.filter(({ name }) => matches(name)).map(({ file }) => file);
    return found.length === 1 ? found : undefined;
  };
  return {
    suites,
    contractSuites: suites.filter((suite) => !INCIDENT_SUITES.includes(suite)),
    names: [...suites, ...contracts.flatMap(({ name }) => [name, basename(name)])],
    inSuite,
    byName: (wanted) =>
      suites.includes(wanted) ? inSuite(wanted) : sole((name) => name === wanted || name === `incidents/${wanted}`),
    byShortName: (wanted) => sole((name) => basename(name) === wanted),
  };
}
