import { z } from 'zod';
import { LEVELS } from '../contract/contract.ts';
import { apiVersion } from '../contract/terms.ts';
import { programSchema } from '../judge/journal-text.ts';
import { VERDICTS } from '../judge/judge.ts';
import { LIMITS } from '../model/limits.ts';
import { UsageError } from '../model/usage-error.ts';
import { readText } from '../system/files/read-text.ts';
import type { RunReport } from './run-report.ts';

const evidencePath = z
  .string()
  .regex(/^runs(\/\w[\w.-]*)+$/, 'must be a path under runs/')
  .optional();
const attempt = {
  verdict: z.enum(VERDICTS),
  journal: evidencePath,
  journalDigest: z.string().optional(),
  log: evidencePath,
};

const reportSchema = z.object({
  apiVersion,
  kind: z.literal('RunReport'),
  seed: z.number(),
  cluster: z.string(),
  results: z.array(
    z.object({
      contract: z.string(),
      case: z.string().optional(),
      level: z.enum(LEVELS),
      platform: z.string(),
      controller: z.string(),
      message: z.string(),
      durationMs: z.number(),
      ...attempt,
      repeats: z.array(z.object({ seed: z.number(), ...attempt })).optional(),
    }),
  ),
  shard: z
    .object({
      index: z.int().min(1),
      count: z.int().min(1),
      total: z.int(),
      plan: z.string(),
      parts: z.record(z.string(), z.string()).optional(),
    })
    .optional(),
  programs: z.array(programSchema.extend({ controller: z.string() })).optional(),
  warnings: z.array(z.string()).optional(),
  notRun: z.int().optional(),
  baselineProblems: z.array(z.string()).optional(),
});

/** Returns the report as it was written, keys that this release does not know included. */
export function readReport(file: string): RunReport {
  const fail = (cause: string) =>
    new UsageError(`${file}: this is not a report (${cause}). Use the report.json that \`run --out\` wrote.`);
  const text = readText(file, LIMITS.journalBytes);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw fail((error as Error).message);
  }
  const [issue] = reportSchema.safeParse(data).error?.issues ?? [];
  if (issue) throw fail(`${issue.path.join('.')}: ${issue.message}`);
  return data as RunReport;
}
