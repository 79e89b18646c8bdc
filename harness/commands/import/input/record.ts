import { UsageError } from '../../../model/usage-error.ts';

export type Data = Readonly<Record<string, unknown>>;

/** One object of a user's file: a manifest, an item of a list, a line of a log or a row of a table. */
export interface Located {
  file: string;
  line: number;
  data: Data;
}

export const placeOf = ({ file, line }: Located): string => `${file}:${line}`;
export const problemIn = (record: Located, message: string) => new UsageError(`${placeOf(record)}: ${message}`);

export const isData = (value: unknown): value is Data =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Exports spell one key as `eventName`, `EventName`, `event_name` or `Event name`, and this makes them equal. */
export function plainKey(key: string): string {
  const known = plainKeys.get(key);
  if (known !== undefined) return known;
  const plain = key.toLowerCase().replace(/[\s_-]/g, '');
  if (plainKeys.size < 10_000) plainKeys.set(key, plain);
  return plain;
}

/** A log repeats the same few keys millions of times. */
const plainKeys = new Map<string, string>();

/** The value at a path of keys such as `spec.template`, however the keys are spelt. A null counts as absent. */
export function valueAt(data: unknown, path: string): unknown {
  return path.includes('.') ? path.split('.').reduce(childOf, data) : childOf(data, path);
}

function childOf(parent: unknown, key: string): unknown {
  if (!isData(parent)) return undefined;
  if (Object.hasOwn(parent, key)) return parent[key] ?? undefined;
  const wanted = plainKey(key);
  for (const written in parent) if (plainKey(written) === wanted) return parent[written] ?? undefined;
  return undefined;
}

/** The text at a path. An empty cell of a table counts as absent. */
export function textAt(data: unknown, path: string): string | undefined {
  const value = valueAt(data, path);
  return value === undefined || value === '' || typeof value === 'object' ? undefined : `${value}`;
}

export const isTrueAt = (data: unknown, path: string): boolean => textAt(data, path)?.toLowerCase() === 'true';

export function listAt(data: unknown, path: string): unknown[] {
  const value = valueAt(data, path);
  return Array.isArray(value) ? value : [];
}

/** A map whose keys are the user's own, such as labels, so that their spelling is kept. */
export function mapAt(data: unknown, path: string): Record<string, string> {
  const value = valueAt(data, path);
  return isData(value) ? Object.fromEntries(Object.entries(value).map(([key, text]) => [key, `${text ?? ''}`])) : {};
}

/** The text at a path that every record of its kind has, unless the export was trimmed. */
export function requiredTextAt(record: Located, path: string): string {
  const text = textAt(record.data, path);
  if (text === undefined)
    throw problemIn(record, `this record has no ${path}. Export it whole, without --query or jq.`);
  return text;
}

/** The whole number at a path, which may be written as text. */
export function countAt(record: Located, path: string): number | undefined {
  const value = valueAt(record.data, path);
  return value === undefined || value === '' ? undefined : countOf(value, path, record);
}

export function countOf(value: unknown, what: string, record: Located): number {
  if (/^\s*\d+(\.0+)?\s*$/.test(`${value}`)) return Number(value);
  throw problemIn(record, `${what} is ${JSON.stringify(value)}, but it must be a whole number.`);
}
