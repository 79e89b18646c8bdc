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

const variablesIn = (text: string): string[] => [...text.matchAll(VARIABLE)].map(([, name]) => `${name}`);

export function fill(text: string, variables: Readonly<Record<string, string>>): string {
  return text.replace(VARIABLE, (_, name: string) => {
    if (Object.hasOwn(variables, name)) return `${variables[name]}`;
    throw new UnknownVariable(`there is no variable \${${name}}.${didYouMean(name, Object.keys(variables))}`, name);
  });
}

/** An argument that mentions a pool is repeated for each one. */
export function fillArgument(
  text: string,
  variables: Readonly<Record<string, string>>,
  pools: readonly PoolSpec[],
): string[] {
  if (!variablesIn(text).some((name) => /^POOL(_MIN|_MAX)?$/.test(name))) return [fill(text, variables)];
  return pools.map(({ name, min, max }) =>
    fill(text, { ...variables, POOL: name, POOL_MIN: `${min}`, POOL_MAX: `${max}` }),
  );
}
