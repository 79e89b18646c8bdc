import { unescape as unescapeUrl } from 'node:querystring';
import { z } from 'zod';
import { SCALE_SETS } from './account.ts';

// Azure may well carry out a body that these schemas do not fit, such as one with a number as text, or with `*` for
// every machine. To refuse it as invalid would hide that, so it is not modelled.
const deletionSchema = z.object({ instanceIds: z.array(z.string().refine((id) => id !== '*')) });
const updateSchema = z.looseObject({
  sku: z.looseObject({ capacity: z.int().optional() }).optional(),
});

function parsed<T>(schema: z.ZodType<T>, body: string): T | undefined {
  try {
    return schema.parse(JSON.parse(body));
  } catch {
    return undefined;
  }
}

/** The body of a write to a scale set, if the fake can read it. */
export const updateIn = (body: string) => parsed(updateSchema, body);

/**
 * Splits the path of a request about one scale set. Azure ignores its case. A request is both named and answered from
 * this, so that no spelling of a path can take effect under the wrong name.
 */
export function targetOf({ pathname }: URL): { scaleSet?: string; below: string[] } {
  const [, rest = ''] = unescapeUrl(pathname).toLowerCase().split(`${SCALE_SETS.toLowerCase()}/`);
  const [scaleSet, ...below] = rest.split('/').filter(Boolean);
  return { scaleSet, below };
}

/** The instance IDs that a request deletes, if it is a delete of one machine or of several that the fake can read. */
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
