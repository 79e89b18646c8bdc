import type { Scrubber } from '../../system/secrets/scrubber.ts';

/** Removes secrets from every string in some data. */
export type Scrub = Scrubber['data'];
