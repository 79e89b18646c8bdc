import { parse } from 'shell-quote';
import { type InputRecord, ofKind } from '../input/kinds.ts';
import { listAt, mapAt, textAt, valueAt } from '../input/record.ts';

export interface Flag {
  /** Without dashes in front, and with hyphens for underscores, as Kubernetes programs read it. */
  name: string;
  value?: string;
  /** The arguments that pass it on. */
  words: string[];
  /** A variable in it whose value the files do not hold, or hold only as a credential. */
  missing?: string;
}

export interface CommandLine {
  /** The words before the first flag: the program, and whatever wraps it. */
  program: string[];
  flags: Flag[];
  /** The container's variables. One whose value is unknown or secret has none. */
  env: Map<string, string | undefined>;
  /** How many Secrets and ConfigMaps give it further variables, which the files do not show. */
  unseenSources: number;
}

export const CREDENTIAL = /token|secret|passw|credential|(api|access|private)[-_]?key/i;

/** Stands for a variable that has no value here, in characters that no shell treats specially. */
const marked = (variable: string) => `\uE000${variable}\uE001`;
const MARK = /\uE000(.*?)\uE001/;

/** Works out the arguments that a container's program gets, as the kubelet and a shell would. */
export function commandLineOf(container: unknown, records: readonly InputRecord[]): CommandLine {
  const env = variablesOf(container, records);
  const written = [...listAt(container, 'command'), ...listAt(container, 'args')].map((word) => expand(`${word}`, env));
  const shell = written.findIndex((word) => /(^|\/)(ba|a|da|z)?sh$/.test(word));
  const option = shell < 0 ? -1 : written.findIndex((word, at) => at > shell && /^-[a-z]*c[a-z]*$/.test(word));
  const words = option < 0 ? written : wordsOfScript(written.slice(option + 1), env);
  // The manifests that clusterctl installs write a variable with its default as `${NAME:=default}`.
  const filled = words.map((word) =>
    word.replace(/\$\{(\w+)(?::?[=-]([^}]*))?\}/g, (_, name, or) => or ?? marked(name)),
  );
  const start = startOfProgram(filled);
  const first = filled.findIndex((word, at) => at >= start && isFlag(word));
  const program = first < 0 ? filled : filled.slice(0, first);
  const unseenSources = listAt(container, 'envFrom').filter(
    (source) => !configMapIn(records, textAt(source, 'configMapRef.name')),
  ).length;
  return { program, flags: flagsOf(filled.slice(program.length)), env, unseenSources };
}

/** A wrapper, as in `tini -g -- ./cluster-autoscaler`, has flags of its own before the program. */
function startOfProgram(words: string[]): number {
  if (!/(^|\/)(tini|dumb-init|go-runner|env|nice)$/.test(words[0] ?? '')) return 0;
  return words.findIndex((word, at) => at > 0 && (words[at - 1] === '--' || /^\.?\//.test(word)));
}

const configMapIn = (records: readonly InputRecord[], name?: string) =>
  name && ofKind(records, 'configMap').find(({ data }) => textAt(data, 'metadata.name') === name)?.data;

/** The kubelet's expansion of `$(NAME)`, in which `$$` stands for one dollar sign. */
const expand = (text: string, env: CommandLine['env']) =>
  text.replace(/\$\$|\$\(([\w.-]+)\)/g, (_, name?: string) => (name ? (env.get(name) ?? marked(name)) : '$'));

function variablesOf(container: unknown, records: readonly InputRecord[]): CommandLine['env'] {
  const env: CommandLine['env'] = new Map();
  const set = (name: string, value?: string) => env.set(name, CREDENTIAL.test(name) ? undefined : value);
  const configMap = (name?: string) => mapAt(configMapIn(records, name), 'data');
  for (const source of listAt(container, 'envFrom')) {
    for (const [key, value] of Object.entries(configMap(textAt(source, 'configMapRef.name'))))
      set(`${textAt(source, 'prefix') ?? ''}${key}`, value);
  }
  for (const variable of listAt(container, 'env')) {
    const reference = valueAt(variable, 'valueFrom.configMapKeyRef');
    const value = valueAt(variable, 'valueFrom')
      ? configMap(textAt(reference, 'name'))[`${textAt(reference, 'key')}`]
      : expand(textAt(variable, 'value') ?? '', env);
    set(`${textAt(variable, 'name')}`, value);
  }
  return env;
}

/** The text between the operators of a shell. Within quotes and comments, their characters mean nothing. */
const SIMPLE_COMMAND = /(?:"(?:\\.|[^"\\])*"|'[^']*'|(?<=^|\s)#.*|\\.|[^;&|])+/g;

/** The command with the most flags in the script of `sh -c`. The words after the script are its `$0` and `$@`. */
function wordsOfScript([script = '', , ...parameters]: string[], env: CommandLine['env']): string[] {
  const variables = new Map(env);
  const valueIn = (text: string) => {
    const [name = '', fallback] = text.split(/:?[=-](.*)/s);
    return variables.get(name) ?? (variables.has(name) ? undefined : fallback) ?? marked(name);
  };
  const commands: string[][] = [];
  for (const line of script.replaceAll('\\\n', '').split('\n')) {
    const plain = line
      .replace(/\$\([^)]*\)|`[^`]*`/g, marked('(command)').replace(/[()]/g, ''))
      .replace(/\s[\d&]?>>?\s*&?[^\s;]+/g, '')
      .replace(/"?\$(@|\*|\{@\})"?/g, marked('@'));
    for (const part of plain.match(SIMPLE_COMMAND) ?? []) {
      // A variable without quotes is split into words, which is how a script adds a string of further flags.
      const spread = part.replace(/(?<=\s)\$\{?(\w+)\}?(?=\s|$)/g, (_, name) => valueIn(name));
      const words = parse(spread, valueIn).flatMap((token) => {
        if (typeof token !== 'string') return 'pattern' in token ? [token.pattern] : [];
        return token === marked('@') ? parameters : [token];
      });
      const [, name, value] = /^(?:export )?(\w+)=(.*)$/s.exec(words.join(' ')) ?? [];
      if (name && words.length <= (words[0] === 'export' ? 2 : 1))
        variables.set(name, CREDENTIAL.test(name) ? undefined : value);
      else commands.push(words);
    }
  }
  const flagCount = (words: string[]) => words.filter((word) => /^--?[a-z]+[-=]/.test(word)).length;
  return commands.reduce((best, words) => (flagCount(words) >= flagCount(best) && words.length > 0 ? words : best), []);
}

const isFlag = (word: string) => /^--?[a-z]/i.test(word);

function flagsOf(words: string[]): Flag[] {
  return words.flatMap((word, at): Flag[] => {
    if (!isFlag(word)) {
      const isValue = /^--?[\w.-]+$/.test(words[at - 1] ?? '');
      const missing = MARK.exec(word)?.[1];
      return missing && !isValue ? [{ name: '', words: [], missing }] : [];
    }
    const [, written = '', joined] = /^-(v)(\d+)$/.exec(word) ?? /^--?([^=\s]+)(?:[=\s](.*))?$/s.exec(word) ?? [];
    const next = words[at + 1];
    const value = joined ?? (next === undefined || next === '--' || isFlag(next) ? undefined : next);
    const name = written.replaceAll('_', '-');
    // Go reads `--switch false` as a switch that is on, followed by a stray word. It must mean the same here.
    if (joined === undefined && /^false$/i.test(value ?? '')) return [{ name, words: [`--${written}`, 'false'] }];
    const missing = MARK.exec(`${written}${value}`)?.[1];
    return [{ name, value, words: [value === undefined ? `--${written}` : `--${written}=${value}`], missing }];
  });
}

/** The value that a program takes for a flag that is not a list: the last. */
export const lastValue = (flags: readonly Flag[], name: string): string | undefined =>
  flags.findLast((flag) => flag.name === name)?.value;
