import { closest, distance } from 'fastest-levenshtein';

const LISTED = 12;

/** A sentence to append to an error: the nearest known name if one is near, else the choices if they are few. */
export function didYouMean(wrong: string, known: Iterable<string>): string {
  const choices = [...new Set(known)].filter(Boolean);
  if (choices.length === 0) return '';
  const lower = choices.map((choice) => choice.toLowerCase());
  const nearest = closest(wrong.toLowerCase(), lower);
  if (distance(wrong.toLowerCase(), nearest) <= Math.max(2, wrong.length / 4)) {
    return ` Did you mean "${choices[lower.indexOf(nearest)]}"?`;
  }
  return choices.length <= LISTED ? ` Use one of: ${choices.join(', ')}.` : '';
}
