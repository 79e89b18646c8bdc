import { z } from 'zod';
import { ROLES } from '../model/event.ts';
import { UsageError } from '../model/usage-error.ts';
import { didYouMean } from '../system/files/did-you-mean.ts';
import type { Path, Problem, Source } from '../system/files/read-yaml.ts';
import { validate } from '../system/files/validate.ts';
import { checkContract, checkExpectations } from './check-contract.ts';
import {
  type Contract,
  contractSchema,
  type Invariant,
  invariantSchema,
  type Parameters,
  templateKeys,
} from './contract.ts';
import { inRole, titledByRole } from './in-role.ts';

const REFERENCE = /\$([a-z]\w*)/gi;
const TEMPLATED = ['given', 'steps', 'expect'];
const templateSchema = z.looseObject(templateKeys);
/** This schema includes the template's keys only so that a misspelling of one gets a suggestion. */
const filledSchema = contractSchema.extend(templateKeys);

/** One contract for each role and case of the document. `overrides` replace the values of its parameters. */
export function readContract(source: Source, overrides: Parameters = {}): Contract[] {
  const { roles, role: single } = validate(templateSchema, source);
  if (!roles) return readCases(source, overrides);
  if (single !== undefined) throw source.error([{ path: ['role'], message: 'give `role` or `roles`, not both.' }]);
  return ROLES.flatMap((role) => {
    const entry = roles[role];
    return entry ? readCases(inRole(source, role, entry), overrides).map(titledByRole) : [];
  });
}

function readCases(source: Source, overrides: Parameters): Contract[] {
  const { parameters = {}, cases, ...rest } = validate(templateSchema, source);
  if ('case' in rest) throw source.error([{ path: ['case'], message: 'unknown key "case". Did you mean "cases"?' }]);
  const variants: [string | undefined, Parameters][] = cases ? Object.entries(cases) : [[undefined, {}]];
  return variants.map(([name, own]) => {
    const values = override({ ...parameters, ...own }, overrides, source.file);
    const problems: Problem[] = [];
    const filled = TEMPLATED.filter((key) => key in rest).map((key) => [key, fill(rest[key], values, [key], problems)]);
    if (problems.length > 0) throw source.error(problems);
    const contract = validate(filledSchema, source, {
      ...rest,
      ...Object.fromEntries(filled),
      ...(name && { case: name }),
    });
    problems.push(...checkContract(contract), ...checkCaughtCases(contract, Object.keys(cases ?? {})));
    if (problems.length > 0) throw source.error(problems);
    return contract.steps.at(-1) === 'settle' ? contract : { ...contract, steps: [...contract.steps, 'settle'] };
  });
}

export function readInvariant(source: Source): Invariant {
  const invariant = validate(invariantSchema, source);
  const problems = checkExpectations(invariant.expect, { pools: new Set(), machines: new Set(), faults: new Set() });
  if (problems.length > 0) throw source.error(problems);
  return invariant;
}

function override(values: Parameters, overrides: Parameters, file: string): Parameters {
  const unknown = Object.keys(overrides).find((key) => !Object.hasOwn(values, key));
  if (unknown === undefined) return { ...values, ...overrides };
  throw new UsageError(`${file} has no parameter "${unknown}".${didYouMean(unknown, Object.keys(values))}`);
}

/**
 * Fills in parameters. A string that is just `$name` becomes the value, with its type. Within longer text it is
 * interpolated.
 */
function fill(data: unknown, values: Parameters, path: Path, problems: Problem[]): unknown {
  if (Array.isArray(data)) return data.map((item, index) => fill(item, values, [...path, index], problems));
  if (typeof data === 'object' && data !== null) {
    return Object.fromEntries(
      Object.entries(data).map(([key, item]) => [key, fill(item, values, [...path, key], problems)]),
    );
  }
  if (typeof data !== 'string') return data;
  const lookUp = (name: string) => {
    if (Object.hasOwn(values, name)) return values[name];
    problems.push({ path, message: `there is no parameter "${name}".${didYouMean(name, Object.keys(values))}` });
    return '';
  };
  return /^\$[a-z]\w*$/i.test(data) ? lookUp(data.slice(1)) : data.replace(REFERENCE, (_, name) => `${lookUp(name)}`);
}

function checkCaughtCases(contract: Contract, known: string[]): Problem[] {
  return contract.catches.flatMap(({ cases = [] }, index) =>
    cases
      .filter((name) => !known.includes(name))
      .map((name) => ({ path: ['catches', index], message: `there is no case "${name}".${didYouMean(name, known)}` })),
  );
}
