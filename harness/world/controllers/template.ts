import type { PoolSpec } from '../../contract/given.ts';
import { UsageError } from '../../model/usage-error.ts';
import { didYouMean } from '../../system/files/did-you-mean.ts';

const VARIABLE = /\$\{(\w+)\}/g;

/**
 * A Controller file uses a `${VARIABLE}` that does not exist. This is a usage error, although it is found during a run,
 * because the variables are known only once the platform has started.
 */
export class UnknownVariable extends UsageError {
  readonly variable: string;
  constructor(message: string, variable: string) {
    super(message);
    this.variable = variable;
  }
}

/** The variable's name, if the text is one `${VARIABLE}` and nothing else. */
export const referenceIn = (text: string): string | undefined => /^\$\{(\w+)\}$/.exec(text)?.[1];

/** The uses of variables in a text, apart from those that only seem so because they stand within a `verbatim` text. */
function usesIn(text: string, verbatim: readonly string[]): Map<number, string> {
  const uses = new Map([...text.matchAll(VARIABLE)].map(({ index, 1: name }) => [index, `${name}`]));
  for (const part of verbatim.filter((one) => one.includes('${'))) {
    for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) {
      for (const { index } of part.matchAll(VARIABLE)) uses.delete(at + index);
    }
  }
  return uses;
}

export function fill(text: string, variables: Readonly<Record<string, string>>, verbatim: readonly string[]): string {
  const uses = usesIn(text, verbatim);
  return text.replace(VARIABLE, (whole, name: string, index: number) => {
    if (!uses.has(index)) return whole;
    if (Object.hasOwn(variables, name)) return `${variables[name]}`;
    throw new UnknownVariable(`there is no variable \${${name}}.${didYouMean(name, Object.keys(variables))}`, name);
  });
}

/** An argument that mentions a pool is repeated for each one. */
export function fillArgument(
  text: string,
  variables: Readonly<Record<string, string>>,
  pools: readonly PoolSpec[],
  verbatim: readonly string[],
): string[] {
  const names = [...usesIn(text, verbatim).values()];
  if (!names.some((name) => /^POOL(_MIN|_MAX)?$/.test(name))) return [fill(text, variables, verbatim)];
  return pools.map(({ name, min, max }) =>
    fill(text, { ...variables, POOL: name, POOL_MIN: `${min}`, POOL_MAX: `${max}` }, verbatim),
  );
}
