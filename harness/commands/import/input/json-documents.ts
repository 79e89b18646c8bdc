import { UsageError } from '../../../model/usage-error.ts';
import type { Source } from '../../../system/files/read-yaml.ts';

export type Document = Pick<Source, 'data' | 'lineOf'>;

/**
 * Reads JSON values that follow each other, which covers one document, JSON lines and the output of `jq`. The YAML
 * parser knows lines too, but is far too slow for a day's log. So `JSON.parse` reads each value, and this function only
 * finds where the values, and the objects in their outermost lists, begin.
 */
export function* jsonDocuments(text: string, file: string, fromLine: number): Generator<Document> {
  let [line, depth, start, firstLine, key] = [fromLine, 0, 0, fromLine, ''];
  let itemLines = new Map<string, number[]>();
  let isList = false;
  for (let at = 0; at < text.length; at++) {
    const char = text[at] as string;
    if (char === '\n') line++;
    else if (char === '{' || char === '[') {
      if (depth === 0) [start, firstLine, itemLines, isList, key] = [at, line, new Map(), char === '[', ''];
      else if (depth === (isList ? 1 : 2)) (itemLines.get(key) ?? itemLines.set(key, []).get(key))?.push(line);
      depth++;
    } else if (depth === 0) {
      if (!/[\s,]/.test(char)) throw new UsageError(`${file}:${line}: this line is not JSON. Remove it.`);
    } else if (char === '"') {
      const end = endOfString(text, at);
      if (depth === 1 && !isList) key = text.slice(at + 1, end);
      else if (depth === 1) (itemLines.get(key) ?? itemLines.set(key, []).get(key))?.push(line);
      at = end;
    } else if ((char === '}' || char === ']') && --depth === 0) {
      yield documentOf(parse(text.slice(start, at + 1), file, firstLine), firstLine, itemLines);
    }
  }
  if (depth > 0)
    throw new UsageError(`${file}:${firstLine}: the JSON that starts here does not end. Was the file cut short?`);
}

function documentOf(data: unknown, firstLine: number, itemLines: Map<string, number[]>): Document {
  const lineOf: Document['lineOf'] = ([first, second]) =>
    (typeof first === 'number' ? itemLines.get('')?.[first] : itemLines.get(String(first))?.[Number(second)]) ??
    firstLine;
  return { data, lineOf };
}

function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
  return at;
}

function parse(text: string, file: string, firstLine: number): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's message is left out, because it quotes the text, which may hold a credential.
    const position = Number(/position (\d+)/.exec((error as Error).message)?.[1] ?? 0);
    const line = firstLine + text.slice(0, position).split('\n').length - 1;
    throw new UsageError(`${file}:${line}: this is not valid JSON. Look for a missing or stray comma or quote.`);
  }
}
