import { existsSync, realpathSync, statSync } from 'node:fs';
import { LIMITS } from '../model/limits.ts';
import { UsageError } from '../model/usage-error.ts';
import { findYaml, isYamlName } from '../system/files/find-yaml.ts';
import { readText } from '../system/files/read-text.ts';
import { parseYaml } from '../system/files/read-yaml.ts';
import { walkFolder } from '../system/files/walk-folder.ts';

const RULE_KINDS = ['Contract', 'Incident', 'Invariant'];

/** Pages and journals may quote a contract, but are never one. */
const QUOTING = /\.(md|mdx|rst|adoc|html|jsonl|log|xml)$/i;

/** The usual names of a backup, and of a file that is switched off on purpose. */
const SET_ASIDE = /(~|#|\.(bak|orig|old|save|disabled|off|skip|example|sample|tmpl|tpl|template|in))$/i;

/**
 * The YAML files that a path selects. No contract or invariant in a folder is passed over in silence: one that was
 * hidden or set aside is reported to `warn`, and one under any other name is an error.
 */
export function filesAt(path: string, warn?: (warning: string) => void): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const { visible, hidden } = walkFolder(path);
  const files = visible.filter(isYamlName);
  const taken = new Set(files.map((file) => realpathSync(file)));
  const isLeftOut = (file: string) => !taken.has(realpathSync(file)) && holdsRules(file);
  for (const file of visible.filter(isLeftOut)) {
    if (SET_ASIDE.test(file)) warn?.(`${file} was left out, because its name does not end in .yaml or .yml.`);
    else {
      const fix = 'Rename it, or end its name in .disabled to leave it out.';
      throw new UsageError(`${file}: this holds a contract or an invariant, but is not named .yaml or .yml. ${fix}`);
    }
  }
  for (const file of warn ? hidden().filter((one) => isYamlName(one) && isLeftOut(one)) : []) {
    warn?.(`${file} was left out, because it is hidden. Name it on the command line to include it.`);
  }
  if (files.length === 0) throw new UsageError(`${path}: this folder holds no .yaml or .yml file.`);
  return files;
}

/** Whether a word could be meant as the user's own contracts. A folder of notes or a program could not. */
export function mayHoldRules(path: string): boolean {
  if (!existsSync(path)) return false;
  return statSync(path).isDirectory()
    ? findYaml(path).length > 0 || walkFolder(path).visible.some(holdsRules)
    : holdsRules(path);
}

function holdsRules(file: string): boolean {
  if (QUOTING.test(file)) return false;
  let text = '';
  try {
    text = readText(file, LIMITS.yamlBytes);
    if (!text.includes('scalesafe/')) return false;
    return parseYaml(text, file).some(({ data }) => RULE_KINDS.includes(`${(data as { kind?: unknown }).kind}`));
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    // A contract with a syntax error is still a contract, but a script that writes one does not start like one.
    return /^(\s*(#.*|---)\n)*\s*apiVersion: *scalesafe\//.test(text);
  }
}
