import { z } from 'zod';
import { apiVersion, sentence } from '../../../contract/terms.ts';
import { type Result, titleOfResult } from '../../../reports/run-report.ts';
import { readYaml, type Source } from '../../../system/files/read-yaml.ts';
import { validate } from '../../../system/files/validate.ts';

const entrySchema = z.strictObject({
  contract: sentence.describe('Its full name.'),
  case: sentence.optional().describe('Its case, if it has cases.'),
  platform: sentence,
  verdict: z.enum(['fail', 'inconclusive']).default('fail').describe('The verdict that is put up with.'),
  file: sentence.optional().describe('For a contract of your own: its file, relative to the baseline.'),
  reason: sentence.describe('Why it is put up with, such as a link to the bug.'),
});

export const baselineSchema = z.strictObject({
  apiVersion,
  kind: z.literal('Baseline'),
  known: z.array(entrySchema).describe('The results that do not break the build, as long as they stay as they are.'),
});

export type KnownEntry = z.infer<typeof entrySchema>;

export interface Baseline {
  source: Source;
  known: KnownEntry[];
}

export const keyOf = (result: Pick<Result, 'contract' | 'case' | 'platform'>): string =>
  `${titleOfResult(result)} on ${result.platform}`;

export function loadBaseline(file: string): Baseline {
  const [source, second] = readYaml(file) as [Source, Source?];
  if (second)
    throw second.error([{ path: [], message: 'a baseline is one document. Move these entries into the first.' }]);
  return readBaseline(source);
}

export function readBaseline(source: Source): Baseline {
  const { known } = validate(baselineSchema, source);
  const keys = known.map(keyOf);
  const repeated = keys.findIndex((key, index) => keys.indexOf(key) < index);
  if (repeated < 0) return { source, known };
  throw source.error([{ path: ['known', repeated], message: `${keys[repeated]} is listed twice. Remove one.` }]);
}

/**
 * Marks a result as known if the baseline lists it with the same verdict. Every repeat must have passed or ended with
 * that verdict too, so that a known failure cannot hide an error.
 */
export function excuse(baseline: Baseline | undefined, result: Result): Result {
  const entry = baseline?.known.find((one) => keyOf(one) === keyOf(result));
  const others = result.repeats?.filter(({ verdict }) => verdict !== 'pass' && verdict !== entry?.verdict) ?? [];
  return entry?.verdict === result.verdict && others.length === 0 ? { ...result, known: entry.reason } : result;
}
