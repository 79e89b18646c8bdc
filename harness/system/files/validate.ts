import type { z } from 'zod';
import { whatIsAllowed } from './did-you-mean.ts';
import type { Path, Problem, Source } from './read-yaml.ts';
import { refuseForeign } from './refuse-foreign.ts';

type Issue = z.core.$ZodIssue;

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map',
  record: 'a map',
};

/** The message of a union that has none of its own. The errors of its nearest branch are shown instead. */
const NO_BRANCH_FITS = 'this has none of the allowed forms.';

/** Checks a document, or data derived from it, and throws an error that names each line, cause and likely fix. */
export function validate<T>(schema: z.ZodType<T>, source: Source, data: unknown = source.data): T {
  const result = schema.safeParse(data, { error: explain, reportInput: true, jitless: true });
  if (result.success) return result.data;
  refuseForeign(source);
  const problems = result.error.issues.flatMap((issue) => problemsOf(issue, []));
  // A misspelt key is also reported as a missing key. The misspelling is the cause, so that is the problem to show.
  const misspelt = problems.filter(({ message }) => message.includes('unknown key'));
  throw source.error(misspelt.length > 0 ? misspelt : problems);
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys') {
    const known = Object.keys((issue.inst as z.ZodObject | undefined)?.shape ?? {});
    return issue.keys.map((key) => `unknown key "${key}".${whatIsAllowed(key, known)}`).join('\n');
  }
  if (issue.input === undefined) return 'this is required. Add it.';
  if (issue.code === 'invalid_value') {
    return `${show(issue.input)} is not allowed here.${whatIsAllowed(`${issue.input}`, issue.values.map(String))}`;
  }
  if (issue.code === 'invalid_union' && issue.errors.length > 0) return NO_BRANCH_FITS;
  if (issue.code !== 'invalid_type') return undefined;
  const misread = issue.expected === 'string' && ['number', 'boolean'].includes(typeof issue.input);
  if (misread)
    return `YAML reads this as the ${typeof issue.input} ${issue.input}, but it must be text. Put it in quotes.`;
  return `expected ${KINDS[issue.expected] ?? issue.expected}, but found ${show(issue.input)}.`;
}

function problemsOf(issue: Issue, base: Path): Problem[] {
  const path = [...base, ...issue.path];
  if (issue.code === 'unrecognized_keys') {
    return issue.message.split('\n').map((message, index) => ({ path: [...path, issue.keys[index] ?? ''], message }));
  }
  if (issue.code === 'invalid_key') return issue.issues.flatMap((inner) => problemsOf(inner, path));
  if (issue.code === 'invalid_union' && issue.message === NO_BRANCH_FITS) {
    return nearestBranch(issue.errors).flatMap((inner) => problemsOf(inner, path));
  }
  const field = path.findLast((key) => typeof key === 'string');
  return [{ path, message: field ? `${field}: ${issue.message}` : issue.message }];
}

/** Picks the branch of a union that the author most likely meant, so that only its errors are shown. */
function nearestBranch(branches: Issue[][]): Issue[] {
  const misfit = (issue: Issue) => {
    if (issue.path.length > 0) return 1;
    if (issue.code === 'invalid_value' && typeof issue.input === 'object') return 1000;
    return issue.code === 'invalid_type' ? 1000 : issue.code === 'unrecognized_keys' ? 10 * issue.keys.length : 1;
  };
  const score = (issues: Issue[]) => issues.reduce((total, issue) => total + misfit(issue), 0);
  return branches.reduce((best, branch) => (score(branch) < score(best) ? branch : best));
}

function show(value: unknown): string {
  if (value === null) return 'nothing';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a map';
  return JSON.stringify(value);
}
