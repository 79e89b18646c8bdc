import { z } from 'zod';
import { SCALE_SETS } from './account.ts';

const deletionSchema = z.object({ instanceIds: z.array(z.string()).min(1) });
const updateSchema = z.looseObject({
  sku: z.looseObject({ capacity: z.int().min(0).max(1000).optional() }).optional(),
});

function parsed<T>(schema: z.ZodType<T>, body: string): T | undefined {
  try {
    return schema.parse(JSON.parse(body));
  } catch {
    return undefined;
  }
}

/** The body of a write to a scale set, if it is valid. */
export const updateIn = (body: string) => parsed(updateSchema, body);

/** Splits the path of a request about one scale set. Azure ignores the case of the rest of the path. */
export function targetOf({ pathname }: URL): { scaleSet?: string; below: string[] } {
  if (!pathname.toLowerCase().startsWith(`${SCALE_SETS.toLowerCase()}/`)) return { below: [] };
  const [scaleSet, ...below] = pathname.slice(SCALE_SETS.length + 1).split('/');
  return { scaleSet, below: below.map((segment) => segment.toLowerCase()) };
}

/** The instance IDs that a request deletes, if it is a valid delete of one machine or of several. */
export function instanceIdsIn(method: string, url: URL, body: string): string[] | undefined {
  const [part, id, more] = targetOf(url).below;
  if (method === 'POST' && part === 'delete') return parsed(deletionSchema, body)?.instanceIds;
  return method === 'DELETE' && part === 'virtualmachines' && id && !more ? [id] : undefined;
}

/** Whether a sparse body says nothing that differs from the stored resource. */
export function repeats(given: unknown, stored: unknown): boolean {
  if (typeof given !== 'object' || given === null) return given === null || given === stored;
  return Object.entries(given).every(([key, value]) => repeats(value, (stored as Record<string, unknown>)?.[key]));
}
