import { digestOf } from '../../judge/journal-text.ts';

/** JSON with its keys in order, so that equal data gives equal text. */
export function canonical(data: unknown): string {
  return JSON.stringify(data, (_, value) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}

export const digestOfData = (data: unknown): string => digestOf(canonical(data));
