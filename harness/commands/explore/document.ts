import type { z } from 'zod';
import type { contractSchema } from '../../contract/contract.ts';

/** A contract as its file has it, with no defaults filled in. */
export type Document = z.input<typeof contractSchema>;
export type WrittenStep = Document['steps'][number];
