import { existsSync } from 'node:fs';
import { UsageError } from '../model/usage-error.ts';
import { didYouMean } from '../system/files/did-you-mean.ts';
import { targetOf, walkFolder } from '../system/files/walk-folder.ts';
import { BUNDLED, type Catalogue } from './bundled-contracts.ts';
import { filesAt, mayHoldRules } from './contract-files.ts';

/** What one argument selects. It is written `<suite, contract or path>[#<document>][[<case>]]`. */
export interface Selected {
  files: string[];
  isBundled: boolean;
  /** The name of the one contract or invariant to take from the files. */
  document?: string;
  case?: string;
}

const PARTS = /^(.*?)(?:#([a-z0-9/-]+))?(?:\[([\w-]+)\])?$/s;

export function resolveSelector(selector: string, catalogue: Catalogue, warn: (warning: string) => void): Selected {
  const { name, ...narrowed } = split(selector);
  const bare = name.startsWith(BUNDLED) ? name.slice(BUNDLED.length) : name;
  const exact = catalogue.byName(bare);
  const files = exact ?? catalogue.byShortName(bare);
  if (files && (bare !== name || !mayHoldRules(name))) return { files, isBundled: true, ...narrowed };
  const choice = `Write ./${name} for yours, or ${BUNDLED}${name} for the bundled one.`;
  if (exact) throw new UsageError(`"${name}" is both a bundled name and a path in this folder. ${choice}`);
  if (files) warn(`"${name}" was taken as your own path, so the bundled contract of that name was left out. ${choice}`);
  if (existsSync(name)) return { files: filesAt(name, warn), isBundled: false, ...narrowed };
  // The walk says what is wrong with a link that leads nowhere.
  if (targetOf(name)) walkFolder(name);
  const hint = didYouMean(bare, catalogue.names) || ' `scalesafe list` shows what there is.';
  throw new UsageError(`"${name}" is not a suite, a contract, a file or a folder.${hint}`);
}

/** A path may itself hold `#` or brackets, so the longest reading that exists is the one that is meant. */
function split(selector: string): { name: string } & Pick<Selected, 'document' | 'case'> {
  if (existsSync(selector)) return { name: selector };
  const [, name = selector, document, wanted] = PARTS.exec(selector) ?? [];
  if (document && existsSync(`${name}#${document}`)) return { name: `${name}#${document}`, case: wanted };
  return { name, document, case: wanted };
}

/** Writes a path so that it cannot be taken for a flag or a bundled name. */
export const asSelector = (path: string): string =>
  /^\.{0,2}\//.test(path) || /^\w[^:]*\.ya?ml$/i.test(path) ? path : `./${path}`;
