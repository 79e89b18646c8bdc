import { createHash } from 'node:crypto';
import { z } from 'zod';
import { contractSchema, invariantSchema } from '../contract/contract.ts';
import { CLOCK_MODES } from '../model/clock-mode.ts';
import { ACTORS, EVENT_TYPES, type Event, OUTCOMES, ROLES } from '../model/event.ts';
import { UsageError } from '../model/usage-error.ts';
import type { Journal, JournalHeader } from './journal.ts';

const fileSchema = z.object({ name: z.string(), digest: z.string() });

export const programSchema = z.object({
  binary: fileSchema.optional(),
  image: fileSchema.extend({ repoDigests: z.array(z.string()) }).optional(),
  arguments: z.array(fileSchema),
  importsUncovered: z.literal(true).optional(),
  flags: z.array(z.string()),
  settingsDigest: z.string(),
});

const headerSchema: z.ZodType<JournalHeader> = z.object({
  apiVersion: z.literal('scalesafe/v1'),
  kind: z.literal('Journal'),
  contract: contractSchema,
  invariants: z.array(invariantSchema),
  platform: z.string(),
  controller: z.string(),
  program: programSchema.optional(),
  replicas: z.int().optional(),
  alongside: z.object({ role: z.enum(ROLES), controller: z.string(), program: programSchema.optional() }).optional(),
  cluster: z.string(),
  seed: z.number(),
  time: z.enum(CLOCK_MODES),
  timeReason: z.string().optional(),
  horizonMs: z.number().optional(),
  flaws: z.array(z.string()).optional(),
});

const text = z.string().optional();
const values = z.record(z.string(), z.union([z.string(), z.int(), z.boolean(), z.array(z.string())])).optional();

const eventSchema: z.ZodType<Event> = z.object({
  seq: z.int(),
  time: z.number(),
  actor: z.enum(ACTORS),
  role: z.enum(ROLES).optional(),
  replica: z.int().optional(),
  cause: z.int().optional(),
  type: z.enum(EVENT_TYPES),
  pool: text,
  set: text,
  machine: text,
  claim: text,
  pod: text,
  fault: text,
  before: values,
  after: values,
  text,
  outcome: z.enum(OUTCOMES).optional(),
  request: z
    .object({
      method: z.string(),
      path: z.string(),
      summary: z.string(),
      names: z.array(z.string()),
      machines: z.array(z.string()).optional(),
      arrivedAfter: z.int().optional(),
      status: z.int().optional(),
      body: text,
      changes: z.array(z.object({ path: z.string(), before: text, after: text })).optional(),
      moreChanges: z.int().optional(),
    })
    .optional(),
});

/** JSON Lines: the header, then one event a line. */
export function formatJournal({ header, events }: Journal): string {
  return `${[header, ...events].map((entry) => JSON.stringify(entry)).join('\n')}\n`;
}

export function digestOf(content: string | Uint8Array): string {
  return `sha256:${createHash('sha256').update(content).digest('hex')}`;
}

/**
 * Parses a journal. A truncated one is read as far as it goes, even if it stops within a line. The judge then sees that
 * the `run.ended` event is missing, and does not pass it.
 */
export function parseJournal(content: string, file: string): Journal {
  const lines = content.replace(/^\uFEFF/, '').split(/\r?\n/);
  const last = lines.pop() ?? '';
  if (lines.length === 0 || isJson(last)) lines.push(last);
  const read = <T>(schema: z.ZodType<T>, index: number, what: string): T => {
    const line = lines[index] ?? '';
    const result = schema.safeParse(isJson(line) ? JSON.parse(line) : undefined);
    if (result.success) return result.data;
    const [issue] = result.error.issues;
    const cause = issue?.path.length ? `${issue.path.join('.')}: ${issue.message}` : 'it is not a JSON object';
    throw new UsageError(
      `${file}:${index + 1}: this is not ${what} (${cause}). Use a journal that \`run --out\` wrote.`,
    );
  };
  const header = read(headerSchema, 0, 'the header of a journal');
  const events = lines.slice(1).map((_, index) => {
    const event = read(eventSchema, index + 1, 'an event');
    if (event.seq === index + 1) return event;
    throw new UsageError(
      `${file}:${index + 2}: expected event ${index + 1}, found ${event.seq}. Lines were lost or moved.`,
    );
  });
  return { header, events };
}

function isJson(line: string): boolean {
  try {
    JSON.parse(line);
    return true;
  } catch {
    return false;
  }
}
