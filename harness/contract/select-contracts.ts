import { existsSync, statSync } from 'node:fs';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import { UsageError } from '../model/usage-error.ts';
import { bundled } from '../system/files/bundled.ts';
import { didYouMean } from '../system/files/did-you-mean.ts';
import { findYaml } from '../system/files/find-yaml.ts';
import { readYaml, type Source } from '../system/files/read-yaml.ts';
import { validate } from '../system/files/validate.ts';
import { type Contract, type Invariant, type Parameters, titleOf } from './contract.ts';
import { readContract, readInvariant } from './read-contract.ts';

export interface Entry {
  contract: Contract;
  source: Source;
  /** The command-line argument that selects this contract again. */
  selector: string;
}

export interface Selection {
  entries: Entry[];
  /** The bundled invariants, and any that lie among the selected files. */
  invariants: Invariant[];
}

/** Documents that may lie beside contracts in a folder. */
const OTHER_KINDS = ['Controller', 'Baseline', 'ConformanceReport'];

const kindSchema = z.looseObject({ kind: z.enum(['Contract', 'Incident', 'Invariant', ...OTHER_KINDS]) });

/** Reads a document's `kind`. It is validated first, because under a misspelt kind every other key would look wrong. */
export const kindOf = (source: Source): string => validate(kindSchema, source).kind;

/** A bundled file is named after its contract, so a selection by name reads only the files that it needs. */
function bundledFiles(): Map<string, string> {
  return new Map(
    findYaml(bundled('suites')).map((file) => [
      relative(bundled('suites'), file).split(sep).join('/').slice(0, -5),
      file,
    ]),
  );
}

/**
 * Resolves selectors: suites, contracts, `contract[case]`, incidents, files and folders. An empty list selects every
 * bundled suite.
 */
export function selectContracts(selectors: readonly string[], overrides: Parameters = {}): Selection {
  const catalogue = bundledFiles();
  const invariants = new Map<string, Invariant>();
  const entries = new Map<string, Entry>();

  function take(file: string, isBundled: boolean, wantedCase?: string) {
    for (const source of readYaml(file)) {
      if (kindOf(source) === 'Invariant') addInvariant(invariants, source);
      else if (!OTHER_KINDS.includes(kindOf(source))) {
        for (const contract of casesOf(source, overrides, wantedCase)) {
          addEntry(entries, { contract, source, selector: isBundled ? contract.name : file });
        }
      }
    }
  }

  const inSuite = (suite: string) => [...catalogue].filter(([name]) => dirname(name) === suite).map(([, file]) => file);
  const suites = [...new Set([...catalogue.keys()].map(dirname))].filter((suite) => suite !== 'invariants');
  for (const file of inSuite('invariants')) take(file, true);
  for (const selector of selectors.length > 0 ? selectors : suites.filter((suite) => suite !== 'incidents')) {
    const [, name = selector, wantedCase] = (existsSync(selector) ? null : /^(.*)\[([\w-]+)\]$/.exec(selector)) ?? [];
    const exact = catalogue.get(name.replace(/^invariants\//, '')) ?? catalogue.get(`incidents/${name}`);
    if (suites.includes(name)) for (const file of inSuite(name)) take(file, true);
    else if (exact) take(exact, true, wantedCase);
    else if (existsSync(name)) for (const file of filesAt(name)) take(file, false, wantedCase);
    else take(byShortName(catalogue, suites, name), true, wantedCase);
  }

  for (const { contract, source } of entries.values()) {
    const unknown = Object.keys(contract.without).find((name) => !invariants.has(name));
    if (unknown === undefined) continue;
    const message = `there is no invariant "${unknown}".${didYouMean(unknown, invariants.keys())}`;
    throw source.error([{ path: ['without', unknown], message }]);
  }
  return { entries: [...entries.values()], invariants: [...invariants.values()] };
}

export function filesAt(path: string): string[] {
  const files = statSync(path).isDirectory() ? findYaml(path) : [path];
  if (files.length === 0) throw new UsageError(`${path}: this folder holds no .yaml or .yml file.`);
  return files;
}

function byShortName(catalogue: Map<string, string>, suites: string[], name: string): string {
  const contracts = [...catalogue].filter(([full]) => suites.includes(dirname(full)));
  const [match, ...others] = contracts.filter(([full]) => basename(full) === name);
  if (match && others.length === 0) return match[1];
  const known = [...suites, ...contracts.flatMap(([full]) => [full, basename(full)])];
  const hint = didYouMean(name, known) || ' `scalesafe list` shows what there is.';
  throw new UsageError(`"${name}" is not a suite, a contract, a file or a folder.${hint}`);
}

function casesOf(source: Source, overrides: Parameters, wanted: string | undefined): Contract[] {
  const contracts = readContract(source, overrides);
  const chosen = contracts.filter((contract) => wanted === undefined || contract.case === wanted);
  if (chosen.length > 0) return chosen;
  const known = contracts.map((contract) => contract.case ?? '');
  throw new UsageError(`${contracts[0]?.name} has no case "${wanted}".${didYouMean(`${wanted}`, known)}`);
}

function addEntry(entries: Map<string, Entry>, entry: Entry) {
  const other = entries.get(titleOf(entry.contract))?.source;
  const { source } = entry;
  if (other && (resolve(other.file) !== resolve(source.file) || other.lineOf([]) !== source.lineOf([]))) {
    const message = `${other.file}:${other.lineOf(['name'])} has the name "${entry.contract.name}" too. Rename one.`;
    throw source.error([{ path: ['name'], message }]);
  }
  entries.set(titleOf(entry.contract), entry);
}

function addInvariant(invariants: Map<string, Invariant>, source: Source) {
  const invariant = readInvariant(source);
  const other = invariants.get(invariant.name);
  if (other && JSON.stringify(other) !== JSON.stringify(invariant)) {
    throw source.error([
      { path: ['name'], message: `there is already an invariant "${invariant.name}". Rename this one.` },
    ]);
  }
  invariants.set(invariant.name, invariant);
}
