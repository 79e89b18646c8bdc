import { z } from 'zod';
import { apiVersion, sentence } from '../../../contract/terms.ts';
import { type Result, type Stack, titleOfResult, whereOf } from '../../../reports/run-report.ts';
import { readYaml, type Source } from '../../../system/files/read-yaml.ts';
import { validate } from '../../../system/files/validate.ts';

const bound = z.int().min(0).optional();

const entrySchema = z.strictObject({
  contract: sentence.describe('Its full name.'),
  case: sentence.optional().describe('Its case, if it has cases.'),
  platform: sentence,
  alongside: sentence
    .optional()
    .describe('The name of the controller that `--alongside` adds. Default: a run without one.'),
  replicas: z.int().min(2).optional().describe("The value of `--replicas`, if that is more than the contract's own."),
  verdict: z.enum(['fail', 'inconclusive']).default('fail').describe('The verdict that is put up with.'),
  broke: z
    .array(sentence)
    .optional()
    .describe('The expectations that it may break, as `--update-baseline` writes them. Default: any.'),
  atMost: z
    .strictObject({ machinesCreated: bound, machinesRemoved: bound, podsKilled: bound })
    .optional()
    .describe(
      '`{ machinesCreated, machinesRemoved, podsKilled }`: the most damage that the failure may do. Default: any.',
    ),
  message: sentence.optional().describe("Text that the result's message must contain. Default: any message."),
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

export const keyOf = (result: Pick<Result, 'contract' | 'case' | 'platform' | keyof Stack>): string =>
  `${titleOfResult(result)} on ${whereOf(result)}`;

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

const BEYOND = 'The baseline lists it, but not this:';

/**
 * Marks a result as known if the baseline lists it with the same verdict, and nothing in it goes beyond the entry. Every
 * repeat must have passed or ended with that verdict too, so that a known failure cannot hide an error.
 */
export function excuse(baseline: Baseline | undefined, result: Result): Result {
  const entry = baseline?.known.find((one) => keyOf(one) === keyOf(result));
  if (entry?.verdict !== result.verdict) return result;
  // A result is compared again after an update, and what was said of the old entry then no longer holds.
  const { notes: earlier = [], ...rest } = result;
  const news = beyondEntry(entry, result).map((text) => `${BEYOND} ${text}`);
  const notes = [...earlier.filter((note) => !note.startsWith(BEYOND)), ...news];
  return { ...rest, ...(notes.length > 0 && { notes }), ...(news.length === 0 && { known: entry.reason }) };
}

const DAMAGE = {
  machinesCreated: 'machines created',
  machinesRemoved: 'machines removed',
  podsKilled: 'pods killed',
} as const;

function beyondEntry({ verdict, broke, atMost = {}, message }: KnownEntry, result: Result): string[] {
  const { breaches = [], damage, repeats = [result] } = result;
  const unpassed = repeats.filter((one) => one.verdict !== 'pass');
  const excess = (Object.keys(DAMAGE) as (keyof typeof DAMAGE)[]).filter(
    (key) => (damage?.[key] ?? 0) > (atMost[key] ?? Infinity),
  );
  const news = [
    ...breaches.filter((breach) => broke && !broke.includes(breach)),
    ...excess.map((key) => `${DAMAGE[key]}: ${damage?.[key]}, where it allows ${atMost[key]}.`),
    ...unpassed.filter((one) => one.verdict !== verdict).map((one) => `a repeat with the verdict ${one.verdict}.`),
    ...(unpassed.some((one) => message && !one.message?.includes(message)) ? [`a message without "${message}".`] : []),
  ];
  return [...new Set(news)];
}
