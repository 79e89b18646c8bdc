import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
  type YAMLError,
} from 'yaml';
import { LIMITS } from '../../model/limits.ts';
import { UsageError } from '../../model/usage-error.ts';
import { readText } from './read-text.ts';

export type Path = readonly PropertyKey[];

export interface Problem {
  path: Path;
  message: string;
}

/** One YAML document, which can say where each of its parts was written. */
export interface Source {
  file: string;
  data: unknown;
  lineOf(path: Path): number;
  /** The error to throw for these problems. */
  error(problems: Problem[]): UsageError;
}

const FIXES: Partial<Record<YAMLError['code'], string>> = {
  DUPLICATE_KEY: 'this key appears twice in one map. Remove one of the two.',
  TAB_AS_INDENT: 'YAML does not allow tabs for indentation. Use spaces.',
  TAG_RESOLVE_FAILED: 'YAML reads a leading "!" as a tag. Put the whole value in quotes.',
  BLOCK_AS_IMPLICIT_KEY:
    'YAML reads this as a map within a map. Check the indentation, or quote a value that holds ": ".',
  RESOURCE_EXHAUSTION: `this is nested more than ${LIMITS.yamlDepth} levels deep.`,
};

export function readYaml(file: string): Source[] {
  return parseYaml(readText(file, LIMITS.yamlBytes), file);
}

export function parseYaml(text: string, file: string, { anyDepth = false } = {}): Source[] {
  const lines = new LineCounter();
  const lineAt = (offset: number) => Math.max(1, lines.linePos(offset).line);
  const documents = parseAllDocuments(text, {
    lineCounter: lines,
    merge: true,
    prettyErrors: false,
    logLevel: 'error',
  });
  const sources = documents.flatMap((document): Source[] => {
    const [error] = [...document.errors, ...document.warnings];
    if (error) {
      const line = lineAt(error.pos[0]);
      const cause = pasted(text.split('\n')[line - 1] ?? '') ?? FIXES[error.code] ?? `${error.message}.`;
      throw new UsageError(`${file}:${line}: ${cause}`);
    }
    const lineOf = (path: Path) => lineAt(offsetOf(document, path));
    const data = toData(document, `${file}:${lineOf([])}`);
    if (!anyDepth && isDeeper(data, LIMITS.yamlDepth))
      throw new UsageError(`${file}:${lineOf([])}: ${FIXES.RESOURCE_EXHAUSTION}`);
    const describe = ({ path, message }: Problem) => `${file}:${lineOf(path)}: ${message}`;
    const fail = (problems: Problem[]) => new UsageError([...new Set(problems.map(describe))].join('\n'));
    return data === null ? [] : [{ file, data, lineOf, error: fail }];
  });
  if (sources.length === 0)
    throw new UsageError(`${file}:1: the file is empty. It should start with "apiVersion: scalesafe/v1".`);
  return sources;
}

/** Detects stray text that comes along when YAML is copied from a web page, so that the error can name it. */
function pasted(line: string): string | undefined {
  if (line.startsWith('```')) return 'this is a Markdown code fence. Remove it, and the one at the end.';
  return line.includes('\u00A0') ? 'this line has a no-break space. Type a plain space in its place.' : undefined;
}

function toData(document: Document, place: string): unknown {
  try {
    return document.toJS({ maxAliasCount: LIMITS.yamlAliases });
  } catch (error) {
    const { message } = error as Error;
    const excessive = message.includes('Excessive alias count');
    throw new UsageError(`${place}: ${excessive ? `aliases expand more than ${LIMITS.yamlAliases} times` : message}.`);
  }
}

function isDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isDeeper(child, levels - 1));
}

/** The offset of the value at `path` in the file or, if that is absent, of its nearest ancestor that is present. */
function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && `${item.key.value}` === key) : undefined;
    node = pair ? pair.value : isSeq(node) ? node.items[Number(key)] : undefined;
    const written = pair?.key ?? node;
    if (!isNode(written)) break;
    offset = written.range?.[0] ?? offset;
  }
  return offset;
}
