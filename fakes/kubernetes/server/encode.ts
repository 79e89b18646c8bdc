import { isRecord } from './json.ts';

const encoded = new WeakMap<object, string>();

/** Stored objects never change, so each is encoded once, however many lists and watches carry it. */
export function encodeObject(object: object): string {
  const known = encoded.get(object);
  if (known !== undefined) return known;
  const text = JSON.stringify(object);
  encoded.set(object, text);
  return text;
}

export function encodeBody(body: unknown): string {
  if (!isRecord(body)) return JSON.stringify(body);
  if (!Array.isArray(body.items) || (isRecord(body.metadata) && body.metadata.name)) return encodeObject(body);
  const { items, ...head } = body;
  return `${JSON.stringify(head).slice(0, -1)},"items":[${body.items.map(encodeObject).join(',')}]}`;
}
