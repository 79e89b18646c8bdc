import type { Role } from '../model/event.ts';
import type { Path, Source } from '../system/files/read-yaml.ts';
import { type Contract, contractSchema, type RoleEntry } from './contract.ts';

const LISTS = ['requires', 'catches', 'steps', 'expect'] as const;

/**
 * The document as it would have been written for one of its `roles`: that role's lists come ahead of the shared ones.
 * Errors still name the line on which each item really stands.
 */
export function inRole(source: Source, role: Role, entry: RoleEntry): Source {
  const { roles: _roles, ...data } = source.data as Record<string, unknown>;
  if (entry.cases) data.cases = entry.cases;
  const added = new Map<PropertyKey, number>();
  for (const key of LISTS) {
    const [own, shared = []] = [entry[key], data[key]];
    // A shared value that is not a list is left as it is, for the schema to report.
    if (!own || !Array.isArray(shared)) continue;
    data[key] = [...own, ...shared];
    added.set(key, own.length);
  }

  function asWritten(path: Path): Path {
    const [key = '', index, ...rest] = path;
    if (key === 'cases' && entry.cases) return ['roles', role, ...path];
    const count = added.get(key);
    if (count === undefined || typeof index !== 'number') return path;
    return index < count ? ['roles', role, ...path] : [key, index - count, ...rest];
  }

  return {
    file: source.file,
    data: { ...data, role },
    lineOf: (path) => source.lineOf(asWritten(path)),
    error: (problems) => source.error(problems.map(({ path, message }) => ({ path: asWritten(path), message }))),
  };
}

/** Puts the role into the name of the case, so that the results of two roles never share a title. */
export function titledByRole(contract: Contract): Contract {
  const prefixed = (name: string) => `${contract.role}-${name}`;
  // A journal's copy of a contract is read back through the schema, so the keys are put in the schema's order here too.
  return contractSchema.parse({
    ...contract,
    case: contract.case === undefined ? contract.role : prefixed(contract.case),
    catches: contract.catches.map((one) => (one.cases ? { ...one, cases: one.cases.map(prefixed) } : one)),
  });
}
