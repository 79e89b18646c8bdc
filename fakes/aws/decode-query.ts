type QueryValue = string | QueryValue[] | QueryFields;
export type QueryFields = { [name: string]: QueryValue };

export interface Query {
  /** Empty if the body names none. */
  action: string;
  version?: string;
  parameters: QueryFields;
}

type Tree = Map<string, Tree | string>;

/** Deeper than any AWS request. The rest of a longer key stays one name, which bounds the recursion. */
const MAX_DEPTH = 16;

/**
 * Reads the form body of AWS's Query protocol. `Names.member.1` (Auto Scaling) and `Name.1` (EC2) become lists, in
 * the order of their indices and without gaps. Of two keys that clash, the first stands. Any text gives a result.
 */
export function decodeQuery(body: string): Query {
  const form = new URLSearchParams(body);
  const root: Tree = new Map();
  for (const [key, value] of form) if (key !== 'Action' && key !== 'Version') insert(root, pathOf(key), value);
  return { action: form.get('Action') ?? '', version: form.get('Version') ?? undefined, parameters: fieldsOf(root) };
}

function pathOf(key: string): string[] {
  const path = key.replace(/\.member(?=\.\d+(\.|$))/g, '').split('.');
  return path.length > MAX_DEPTH ? [...path.slice(0, MAX_DEPTH), path.slice(MAX_DEPTH).join('.')] : path;
}

function insert(tree: Tree, [name = '', ...rest]: string[], value: string) {
  const child = tree.get(name) ?? (rest.length === 0 ? value : new Map());
  tree.set(name, child);
  if (typeof child !== 'string' && rest.length > 0) insert(child, rest, value);
}

function decoded(node: Tree | string): QueryValue {
  if (typeof node === 'string') return node;
  if (![...node.keys()].every((name) => /^\d+$/.test(name))) return fieldsOf(node);
  return [...node].sort(([a], [b]) => Number(a) - Number(b)).map(([, member]) => decoded(member));
}

/** `fromEntries` defines own properties, so `__proto__` is a name like any other. */
function fieldsOf(tree: Tree): QueryFields {
  return Object.fromEntries([...tree].map(([name, node]) => [name, decoded(node)]));
}
