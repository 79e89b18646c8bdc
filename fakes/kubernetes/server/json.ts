import { remembering } from '../../remembering.ts';
import { badRequest } from './status.ts';

export type Fields = Record<string, unknown>;

export const isRecord = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const keysOf = remembering((path) => path.split('.'));

/** Follows a dotted path. The server knows no schemas, so whatever it reads may be absent or of another type. */
export function valueAt(root: unknown, path: string): unknown {
  let value = root;
  for (const key of keysOf(path)) value = isRecord(value) ? own(value, key) : undefined;
  return value;
}

export function textAt(root: unknown, path: string): string {
  const value = valueAt(root, path);
  return typeof value === 'string' ? value : '';
}

export function numberAt(root: unknown, path: string): number | undefined {
  const value = valueAt(root, path);
  return typeof value === 'number' ? value : undefined;
}

export function recordAt(root: unknown, path: string): Fields {
  const value = valueAt(root, path);
  return isRecord(value) ? value : {};
}

export function listAt(root: unknown, path: string): unknown[] {
  const value = valueAt(root, path);
  return Array.isArray(value) ? value : [];
}

/** A copy of `root` with `value` at a dotted path. */
export function withValue<T extends Fields>(root: T, path: string, value: unknown): T {
  const [key = '', ...rest] = path.split('.');
  return { ...root, [key]: rest.length === 0 ? value : withValue(recordAt(root, key), rest.join('.'), value) };
}

export const own = (fields: Fields, key: string) => (Object.hasOwn(fields, key) ? fields[key] : undefined);

/** Which values count as not being there. */
export type Absent = (value: unknown) => boolean;

/** What Go's `omitempty` drops, as far as that can be told without the types. */
export const isOmitted: Absent = (value) => value == null || (Array.isArray(value) && value.length === 0);

const MAX_DEPTH = 200;

/**
 * A deep copy of `next` that reuses every part of `previous` that is equal. So the caller keeps what it sent, versions
 * of an object share their memory, and "did this change?" is `!==`.
 */
export function share<T>(previous: unknown, next: T, absent?: Absent, depth = 0): T {
  if (next === previous || typeof next !== 'object' || next === null) return next;
  if (depth > MAX_DEPTH) throw badRequest(`the body is nested more than ${MAX_DEPTH} levels deep`);
  if (Array.isArray(next)) {
    const old = Array.isArray(previous) ? previous : undefined;
    const items = next.map((item, index) => share(old?.[index], item, absent, depth + 1));
    return (old?.length === items.length && items.every((item, index) => item === old[index]) ? old : items) as T;
  }
  const old = isRecord(previous) ? previous : undefined;
  const copy: Fields = {};
  let same = true;
  let size = 0;
  for (const key in next) {
    const given = next[key];
    if (given === undefined || key === '__proto__' || absent?.(given)) continue;
    const before = old && own(old, key);
    const value = typeof given === 'object' ? share(before, given, absent, depth + 1) : given;
    copy[key] = value;
    same &&= value === before;
    size++;
  }
  return (same && old && Object.keys(old).length === size ? old : copy) as T;
}

export const isEqual = (a: unknown, b: unknown) => share(a, b) === a;
