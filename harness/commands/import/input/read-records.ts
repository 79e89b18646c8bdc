import { gunzipSync } from 'node:zlib';
import { LIMITS } from '../../../model/limits.ts';
import { UsageError } from '../../../model/usage-error.ts';
import { decodeText, readBytes } from '../../../system/files/read-text.ts';
import { type Path, parseYaml } from '../../../system/files/read-yaml.ts';
import { type Document, jsonDocuments } from './json-documents.ts';
import { type InputRecord, kindOf } from './kinds.ts';
import { type Data, isData, type Located, plainKey, textAt, valueAt } from './record.ts';
import { tableRows } from './table-rows.ts';

/** The keys under which CloudTrail, CloudWatch Logs, Auto Scaling, Kubernetes and Rancher list their records. */
const LISTS = ['records', 'events', 'logevents', 'activities', 'autoscalinggroups', 'items', 'data'];
/** The keys under which `lookup-events`, CloudWatch Logs, EventBridge and log shippers wrap one record. */
const ENVELOPES = ['CloudTrailEvent', 'message', '@message', 'detail', 'log'];

/** Reads a file of JSON, JSON lines, YAML or CSV, gzipped or not, into its records. The file's name plays no part. */
export function readRecords(file: string): InputRecord[] {
  const text = decodeText(unzip(readBytes(file, LIMITS.importBytes), file), file);
  if (!/^\s*[^\s#-]|^\s*- /m.test(text))
    throw new UsageError(`${file}:1: the file is empty. Did the command that wrote it fail?`);
  return objectsIn(text, file).map((record) => {
    const data = unwrap(record.data);
    return { ...record, data, kind: kindOf(data) };
  });
}

function unzip(bytes: Buffer, file: string): Buffer {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: LIMITS.importBytes });
  } catch (error) {
    if (error instanceof RangeError)
      throw new UsageError(
        `${file}: unpacked, it is above the limit of ${LIMITS.importBytes} bytes. Export fewer hours.`,
      );
    throw new UsageError(`${file}: this gzip file is damaged (${(error as Error).message}). Download it again.`);
  }
}

function objectsIn(text: string, file: string): Located[] {
  const itemsOfAll = (documents: Iterable<Document>) => [...documents].flatMap((document) => itemsOf(document, file));
  if (/^\s*(\[\s*)*(\{\s*["}]|\])/.test(text)) return itemsOfAll(jsonDocuments(text, file));
  return tableRows(text, file) ?? itemsOfAll(parseYaml(text, file, { anyDepth: true }));
}

function itemsOf({ data, lineOf }: Document, file: string): Located[] {
  const locate = (item: unknown, path: Path): Located[] => {
    if (Array.isArray(item)) return item.flatMap((inner, index) => locate(inner, [...path, index]));
    if (!isData(item)) return [];
    const list = Object.keys(item).find((key) => LISTS.includes(plainKey(key)) && Array.isArray(item[key]));
    if (list === undefined || kindOf(item) !== 'other') return [{ file, line: lineOf(path), data: item }];
    // The API server leaves the kind out of the items of a typed list, such as a NodeList.
    const kind = /^(.+)List$/.exec(textAt(item, 'kind') ?? '')?.[1];
    const type = kind && { kind, apiVersion: textAt(item, 'apiVersion') };
    return locate(item[list], [...path, list]).map((inner) =>
      type ? { ...inner, data: { ...type, ...inner.data } } : inner,
    );
  };
  return locate(data, []);
}

function unwrap(data: Data): Data {
  for (const key of ENVELOPES) {
    const value = valueAt(data, key);
    const inner = typeof value === 'string' ? parsedOrNothing(value) : value;
    if (isData(inner) && kindOf(inner) !== 'other') return inner;
  }
  return data;
}

function parsedOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
