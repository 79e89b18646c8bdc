import { createHash } from 'node:crypto';
import fc from 'fast-check';

/** Hashes its parts, because fast-check generates similar first values from seeds that are close. */
const mix = (...parts: unknown[]) => createHash('sha256').update(parts.join('/')).digest().readInt32BE();

export const sample = <T>(source: fc.Arbitrary<T>, numRuns: number, ...seed: unknown[]): T[] =>
  fc.sample(source, { seed: mix(...seed), numRuns, unbiased: true });

export const draw = <T>(source: fc.Arbitrary<T>, ...seed: unknown[]): T => sample(source, 1, ...seed)[0] as T;

/** A number from 0 up to 1. */
export const fraction = (...seed: unknown[]): number => (mix(...seed) >>> 0) / 2 ** 32;
