import { realpathSync } from 'node:fs';
import { z } from 'zod';
import { UsageError } from '../model/usage-error.ts';
import { didYouMean } from '../system/files/did-you-mean.ts';
import { readYaml, type Source } from '../system/files/read-yaml.ts';
import { validate } from '../system/files/validate.ts';
import { BUNDLED, readCatalogue } from './bundled-contracts.ts';
import { type Contract, type Invariant, invariantSchema, type Parameters, titleOf } from './contract.ts';
import { readContract, readInvariant } from './read-contract.ts';
import { asSelector, resolveSelector, type Selected } from './selector.ts';

export { filesAt } from './contract-files.ts';

export interface Entry {
  contract: Contract;
  source: Source;
  /** The command-line argument that selects this contract again. */
  selector: string;
  isBundled: boolean;
  /** Whether the user asked for this very contract or wrote it, as opposed to getting it with a bundled suite. */
  isNamed: boolean;
  /** The arguments that select the user's own invariants, by which this contract is judged too. */
  invariantSelectors: string[];
}

export interface Selection {
  entries: Entry[];
  /** The bundled invariants, and any that lie among the selected files. */
  invariants: Invariant[];
  /** Where each invariant is written, by its name. */
  invariantSources: Map<string, Source>;
  /** What was passed over although the user may have meant it. */
  warnings: string[];
}

/** Documents that may lie beside contracts in a folder. */
const OTHER_KINDS = ['Controller', 'Baseline', 'ConformanceReport'];

/** Every selection holds these, and reading them anew would be a seventh of the cost of a short run. */
let bundledInvariants: { source: Source; invariant: Invariant }[] | undefined;

const kindSchema = z.looseObject({ kind: z.enum(['Contract', 'Incident', 'Invariant', ...OTHER_KINDS]) });

/** Reads a document's `kind`. It is validated first, because under a misspelt kind every other key would look wrong. */
export const kindOf = (source: Source): string => validate(kindSchema, source).kind;

/**
 * Resolves selectors: suites, contracts, `contract[case]`, incidents, files and folders. An empty list selects every
 * bundled suite.
 */
export function selectContracts(selectors: readonly string[], overrides: Parameters = {}): Selection {
  const catalogue = readCatalogue();
  const invariants = new Map<string, Invariant>();
  const entries = new Map<string, Entry>();
  const warnings = new Set<string>();
  const invariantSelectors: string[] = [];
  const invariantSources = new Map<string, Source>();
  const taken = new Set<string>();

  function take(selector: string, selected: Selected) {
    const { isBundled, files } = selected;
    const documents = documentsOf(selected);
    if (documents.length === 0)
      warnings.add(`${selector} holds no contract or invariant, so it adds nothing to the run.`);
    const found: Entry[] = [];
    for (const { source, name, path } of documents) {
      taken.add(source.file);
      if (kindOf(source) === 'Invariant') {
        if (!addInvariant(invariants, source)) continue;
        invariantSources.set(name, source);
        if (!isBundled) invariantSelectors.push(path);
        continue;
      }
      for (const contract of readContract(source, overrides)) {
        const isNamed = !isBundled || files.length === 1;
        found.push({
          contract,
          source,
          selector: isBundled ? contract.name : path,
          isBundled,
          isNamed,
          invariantSelectors,
        });
      }
    }
    for (const entry of withCase(found, selector, selected.case)) addEntry(entries, entry);
  }

  // Their expressions are not checked again here, since a test lints them.
  bundledInvariants ??= catalogue
    .inSuite('invariants')
    .flatMap(readYaml)
    .map((source) => ({ source, invariant: validate(invariantSchema, source) }));
  for (const { source, invariant } of bundledInvariants) {
    taken.add(source.file);
    invariants.set(invariant.name, structuredClone(invariant));
    invariantSources.set(invariant.name, source);
  }
  const everySuite = catalogue.contractSuites.map((suite) => BUNDLED + suite);
  for (const selector of selectors.length > 0 ? selectors : everySuite) {
    take(
      selector,
      resolveSelector(selector, catalogue, (warning) => warnings.add(warning)),
    );
  }
  // A file that a folder passed over may have been named by another selector.
  const stillLeftOut = [...warnings].filter(
    (text) => ![...taken].some((file) => text.startsWith(`${file} was left out`)),
  );

  for (const { contract, source } of entries.values()) {
    const breaks = contract.incident?.breaks;
    const unknown = [...Object.keys(contract.without), ...(breaks ? [breaks] : [])].find(
      (name) => !invariants.has(name),
    );
    if (unknown === undefined) continue;
    const message = `there is no invariant "${unknown}".${didYouMean(unknown, invariants.keys())}`;
    throw source.error([{ path: unknown === breaks ? ['incident', 'breaks'] : ['without', unknown], message }]);
  }
  return {
    entries: [...entries.values()],
    invariants: [...invariants.values()],
    invariantSources,
    warnings: stillLeftOut,
  };
}

/** The selected contracts and invariants as they are written, each with the argument that selects it alone. */
function documentsOf({ files, document }: Selected): { source: Source; name: string; path: string }[] {
  const all = files.flatMap((file) => {
    const sources = readYaml(file).filter((source) => !OTHER_KINDS.includes(kindOf(source)));
    return sources.map((source) => {
      const name = `${(source.data as { name?: unknown }).name}`;
      return { source, name, path: asSelector(file) + (sources.length > 1 ? `#${name}` : '') };
    });
  });
  const chosen = all.filter(({ name }) => name === (document ?? name));
  if (document === undefined || chosen.length > 0) return chosen;
  const hint = didYouMean(
    document,
    all.map(({ name }) => name),
  );
  throw new UsageError(`There is no contract or invariant "${document}" in ${files.join(', ')}.${hint}`);
}

function withCase(entries: Entry[], selector: string, wanted: string | undefined): Entry[] {
  const chosen = entries.filter(({ contract }) => wanted === undefined || contract.case === wanted);
  if (wanted === undefined || chosen.length > 0) return chosen;
  const [name, another] = new Set(entries.map(({ contract }) => contract.name));
  const known = entries.map(({ contract }) => contract.case ?? '');
  throw new UsageError(`${name && !another ? name : selector} has no case "${wanted}".${didYouMean(wanted, known)}`);
}

function addEntry(entries: Map<string, Entry>, entry: Entry) {
  const other = entries.get(titleOf(entry.contract))?.source;
  const { source } = entry;
  if (other && (realpathSync(other.file) !== realpathSync(source.file) || other.lineOf([]) !== source.lineOf([]))) {
    const message = `${other.file}:${other.lineOf(['name'])} has the name "${entry.contract.name}" too. Rename one.`;
    throw source.error([{ path: ['name'], message }]);
  }
  entries.set(titleOf(entry.contract), entry);
}

/** Returns whether the invariant is a new one. */
function addInvariant(invariants: Map<string, Invariant>, source: Source): boolean {
  const invariant = readInvariant(source);
  const other = invariants.get(invariant.name);
  if (other && JSON.stringify(other) !== JSON.stringify(invariant)) {
    throw source.error([
      { path: ['name'], message: `there is already an invariant "${invariant.name}". Rename this one.` },
    ]);
  }
  invariants.set(invariant.name, invariant);
  return !other;
}
