import { isBundledInvariant } from '../contract/is-bundled-invariant.ts';
import type { Result } from './run-report.ts';

/**
 * A sentence for each expectation of a passed result that was never put to the test. The bundled invariants are left
 * out, because they cover every kind of run, so that any one run leaves several of them idle.
 */
export function untestedIn({ verdict, tested = [] }: Result): string[] {
  return tested
    .filter(
      ({ times, invariant }) => verdict === 'pass' && times === 0 && !(invariant && isBundledInvariant(invariant)),
    )
    .map(
      ({ because, invariant }) => `Never put to the test${invariant ? ` (invariant ${invariant})` : ''}: ${because}`,
    );
}
