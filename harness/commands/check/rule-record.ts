import type { Contract, Invariant } from '../../contract/contract.ts';
import { inRole } from '../../contract/in-role.ts';
import type { Entry, Selection } from '../../contract/select-contracts.ts';
import { digestOfData } from '../certify/canonical.ts';

type Key = string | number;

/**
 * A value of a contract into which parameters were filled. `parts` spells it in order: the name of each parameter, and
 * the length of each text between them.
 */
interface Place {
  path: Key[];
  parts: Key[];
}

/** Enough to recognise one case of a contract, whatever `--set` gave its parameters, without holding its rules. */
export interface ContractRecord {
  case?: string;
  digest: string;
  places?: Place[];
  /** The parameters' values when none is set. */
  defaults?: Record<string, string>;
}

/** The bundled rules of one release, by name. */
export interface RuleRecord {
  invariants: Record<string, string>;
  contracts: Record<string, ContractRecord[]>;
}

export const digestOfInvariant = ({ roles, expect }: Invariant): string =>
  digestOfData(roles ? { roles, expect } : expect);

export function recordRules({ entries, invariants }: Pick<Selection, 'entries' | 'invariants'>): RuleRecord {
  const contracts: RuleRecord['contracts'] = {};
  for (const entry of entries)
    contracts[entry.contract.name] = [...(contracts[entry.contract.name] ?? []), recordContract(entry)];
  return { invariants: Object.fromEntries(invariants.map((one) => [one.name, digestOfInvariant(one)])), contracts };
}

function recordContract({ contract, source }: Entry): ContractRecord {
  const { roles } = source.data as { roles?: Record<string, object> };
  const written = (roles ? inRole(source, contract.role, roles[contract.role] ?? {}) : source).data as Contract;
  const places = (['given', 'steps', 'expect'] as const).flatMap((key) => placesIn(written[key], [key]));
  const read = readParameters(contract, places);
  if (!read) throw new Error(`the parameters of ${contract.name} cannot be read back from it`);
  return { case: contract.case, digest: read.digest, ...(places.length > 0 && { places, defaults: read.values }) };
}

function placesIn(data: unknown, path: Key[]): Place[] {
  if (typeof data === 'object' && data !== null) {
    return Object.entries(data).flatMap(([key, item]) => placesIn(item, [...path, key]));
  }
  const pieces = typeof data === 'string' ? data.trim().split(/\$([a-z]\w*)/i) : [];
  const parts = pieces.map((piece, index) => (index % 2 === 0 ? piece.length : piece)).filter((part) => part !== 0);
  return pieces.length > 1 ? [{ path, parts }] : [];
}

/** Takes the parameters back out of a contract. It gives up if a place is missing, or a parameter has two values. */
function readParameters(contract: Contract, places: Place[]) {
  const { role, alongside, replicas, level, without, given, steps, expect } = contract;
  const rules = structuredClone({
    role,
    alongside,
    replicas,
    level,
    without: Object.keys(without),
    given,
    steps,
    expect,
  });
  const values: Record<string, string> = {};
  for (const { path, parts } of places) {
    const key = path.at(-1) as Key;
    type Holder = Record<Key, unknown> | undefined;
    const holder = path.slice(0, -1).reduce<Holder>((data, step) => data?.[step] as Holder, rules);
    if (typeof holder !== 'object' || holder?.[key] === undefined) return undefined;
    const text = typeof holder[key] === 'object' ? JSON.stringify(holder[key]) : `${holder[key]}`;
    const pattern = parts.map((part) => (typeof part === 'number' ? `(.{${part}})` : '(.*)')).join('');
    const found = new RegExp(`^${pattern}$`, 's').exec(text)?.slice(1);
    if (!found) return undefined;
    for (const [index, part] of parts.entries()) {
      if (typeof part === 'number') continue;
      values[part] ??= found[index] as string;
      if (values[part] !== found[index]) return undefined;
    }
    holder[key] = found.filter((_, index) => typeof parts[index] === 'number');
  }
  return { digest: digestOfData(rules), values };
}

/**
 * If the contract is the recorded one, returns the parameters that were set, as `name=value`. A parameter may resize the
 * scenario. It may not carry an expression, or change the expectations alone, since that would be another rule.
 */
export function matchRecord(contract: Contract, record: ContractRecord): string[] | undefined {
  const { places = [], defaults = {} } = record;
  const read = readParameters(contract, places);
  if (read?.digest !== record.digest) return undefined;
  const changed = Object.entries(read.values).filter(([name, value]) => value !== defaults[name]);
  const shapesScenario = (name: string) =>
    places.some(({ path, parts }) => path[0] !== 'expect' && parts.includes(name));
  const isWord = (value = '') => /^[\w.-]+$/.test(value);
  const isSound = changed.every(([name, value]) => isWord(value) && isWord(defaults[name]) && shapesScenario(name));
  return isSound ? changed.map(([name, value]) => `${name}=${value}`) : undefined;
}
