import { flag } from '../action.ts';
import { Refusal } from '../refusal.ts';

export const dryRun = flag.default(false);

/** EC2 reports the success of a dry run as an error. */
export function endDryRun(isDryRun: boolean): void {
  if (isDryRun) throw new Refusal('DryRunOperation', 'Request would have succeeded, but DryRun flag is set.', 412);
}

export function required<T>(parameter: string, values: T[]): T[] {
  if (values.length > 0) return values;
  throw new Refusal('MissingParameter', `The request must contain the parameter ${parameter}`);
}
