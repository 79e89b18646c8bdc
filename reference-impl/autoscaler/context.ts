import type { Environment } from '../environment.ts';
import type { Kubernetes } from './kubernetes.ts';

export interface Context {
  environment: Environment;
  /** The cluster that holds the Nodes and Pods. */
  kubernetes: Kubernetes;
  poolNames: string[];
}

export function requiredVariable({ variables }: Environment, name: string): string {
  const value = variables[name];
  if (!value) throw new Error(`the controller needs the environment variable ${name}`);
  return value;
}

/** Runs one piece of work and logs its failure, so that the rest of the loop still runs. */
export async function attempt<T>({ environment }: Pick<Context, 'environment'>, what: string, work: () => Promise<T>) {
  try {
    return await work();
  } catch (error) {
    environment.log(`could not ${what}: ${error instanceof Error ? error.message : error}`);
    return undefined;
  }
}
