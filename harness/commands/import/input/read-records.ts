import { UsageError } from '../../../model/usage-error.ts';
import type { Path } from '../../../system/files/read-yaml.ts';
import { type Document, jsonDocuments } from './json-documents.ts';
import { type InputRecord, kindOf } from './kinds.ts';
import { JSON_START, type Piece, readPieces, STAMPED_LINE } from './read-pieces.ts';
import { type Data, isData, type Located, plainKey, textAt, valueAt } from './record.ts';
import { tableRows } from './table-rows.ts';
import { yamlDocuments } from './yaml-documents.ts';

/** The keys under which CloudTrail, CloudWatch Logs, Auto Scaling, Kubernetes and Rancher list their records. */
const LISTS = ['records', 'events', 'logevents', 'results', 'activities', 'autoscalinggroups', 'items', 'data'];
/** The keys under which `lookup-events`, CloudWatch Logs, EventBridge, AKS and log shippers wrap one record. */
const ENVELOPES = ['CloudTrailEvent', 'message', '@message', 'detail', 'properties.log', 'log'];

/** Tells the user that records are missing from a file, at the line that shows it. */
export type OnLoss = (line: number, loss: 'next-page' | 'cut-short') => void;

/** Reads a file of JSON, JSON lines, YAML or CSV, gzipped or not, into its records. The file's name plays no part. */
export async function* readRecords(file: string, onLoss: OnLoss): AsyncGenerator<InputRecord[]> {
  let read: ((piece: Piece) => Located[]) | undefined;
  for await (const piece of readPieces(file)) {
    read ??= readerFor(piece.text, file, onLoss);
    yield read(piece).map((record) => {
      const data = unwrap(record, onLoss);
      return { ...record, data, kind: kindOf(data) };
    });
  }
}

function readerFor(start: string, file: string, onLoss: OnLoss): (piece: Piece) => Located[] {
  if (!/^\s*[^\s#-]|^\s*- /m.test(start))
    throw new UsageError(`${file}:1: the file is empty. Did the command that wrote it fail?`);
  const itemsOfAll = (documents: Iterable<Document>) => [...documents].flatMap((one) => itemsOf(one, file, onLoss));
  if (JSON_START.test(start)) return ({ text, firstLine }) => itemsOfAll(jsonDocuments(text, file, firstLine));
  if (STAMPED_LINE.test(start.trimStart())) return (piece) => stampedLines(piece, file);
  return ({ text }) => tableRows(text, file) ?? itemsOfAll(yamlDocuments(text, file));
}

/** A log group also holds the plain text of other programs, whose lines are passed over. */
function stampedLines({ text, firstLine }: Piece, file: string): Located[] {
  return text.split('\n').flatMap((line, index) => {
    const message = /\{"[^\t]*/.exec(line)?.[0];
    return message ? { file, line: firstLine + index, data: { message } } : [];
  });
}

function itemsOf({ data, lineOf }: Document, file: string, onLoss: OnLoss): Located[] {
  const locate = (item: unknown, path: Path): Located[] => {
    const at = (data: Data) => [{ file, line: lineOf(path), data }];
    // This is what `--query 'Events[].CloudTrailEvent'` or `--query 'events[].message'` leaves of a record.
    if (typeof item === 'string' && item.startsWith('{')) return at({ message: item });
    if (Array.isArray(item)) return item.flatMap((inner, index) => locate(inner, [...path, index]));
    if (!isData(item)) return [];
    // CloudWatch Logs Insights lists the fields of each record.
    if (item.field === '@message') return at({ message: item.value });
    const list = Object.keys(item).find((key) => LISTS.includes(plainKey(key)) && Array.isArray(item[key]));
    if (list === undefined || kindOf(item) !== 'other') return at(item);
    if (textAt(item, 'NextToken') ?? textAt(item, 'metadata.continue')) onLoss(lineOf(path), 'next-page');
    // The API server leaves the kind out of the items of a typed list, such as a NodeList.
    const kind = /^(.+)List$/.exec(textAt(item, 'kind') ?? '')?.[1];
    const type = kind && { kind, apiVersion: textAt(item, 'apiVersion') };
    return locate(item[list], [...path, list]).map((inner) =>
      type ? { ...inner, data: { ...type, ...inner.data } } : inner,
    );
  };
  return locate(data, []);
}

function unwrap({ data, line }: Located, onLoss: OnLoss): Data {
  for (const key of ENVELOPES) {
    const value = valueAt(data, key);
    const inner = typeof value === 'string' ? parsedOrNothing(value) : value;
    if (isData(inner) && kindOf(inner) !== 'other') return inner;
    // CloudWatch Logs cuts a record that is above its size limit.
    if (inner === undefined && /^\{.*"(auditID|eventVersion)"/.test(`${value}`)) onLoss(line, 'cut-short');
  }
  return data;
}

function parsedOrNothing(text: string): unknown {
  try {
    return text.trimStart().startsWith('{') ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}
