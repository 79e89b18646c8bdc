export type Fields = Readonly<Record<string, string>> | Iterable<[string, string]>;

/**
 * Headers in a map. Node's own check and copy every name and value at each use, which took a twentieth of a run. These
 * are only for fields that are known to be valid: a fake's own, or those that Node's HTTP parser has accepted.
 */
export class PlainHeaders implements Headers {
  readonly #values = new Map<string, string>();

  constructor(fields: Fields = []) {
    for (const [name, value] of Symbol.iterator in fields ? fields : Object.entries(fields)) this.append(name, value);
  }

  get(name: string) {
    return this.#values.get(name.toLowerCase()) ?? null;
  }
  has(name: string) {
    return this.#values.has(name.toLowerCase());
  }
  set(name: string, value: string) {
    this.#values.set(name.toLowerCase(), value);
  }
  append(name: string, value: string) {
    const earlier = this.get(name);
    this.set(name, earlier === null ? value : `${earlier}, ${value}`);
  }
  delete(name: string) {
    this.#values.delete(name.toLowerCase());
  }
  getSetCookie() {
    return [this.get('set-cookie') ?? []].flat();
  }
  forEach(visit: (value: string, name: string, headers: Headers) => void, self?: unknown) {
    for (const [name, value] of this.#values) visit.call(self, value, name, this);
  }
  keys() {
    return this.#values.keys();
  }
  values() {
    return this.#values.values();
  }
  entries() {
    return this.#values.entries();
  }
  [Symbol.iterator]() {
    return this.entries();
  }
}
