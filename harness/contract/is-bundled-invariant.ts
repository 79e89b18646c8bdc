import { existsSync } from 'node:fs';
import { bundled } from '../system/files/bundled.ts';

/** A bundled invariant's file has its name, and a user's own invariant may not take that name. */
export const isBundledInvariant = (name: string): boolean => existsSync(bundled(`suites/invariants/${name}.yaml`));
