import { closest, distance } from 'fastest-levenshtein';

const LISTED = 12;

const choicesIn = (known: Iterable<string>) => [...new Set(known)].filter(Boolean);

/** The known name that a wrong one is probably a misspelling of. */
export function nearest(wrong: string, known: Iterable<string>): string | undefined {
  const choices = choicesIn(known);
  if (choices.length === 0) return undefined;
  const lower = choices.map((choice) => choice.toLowerCase());
  const best = closest(wrong.toLowerCase(), lower);
  return distance(wrong.toLowerCase(), best) <= Math.max(2, wrong.length / 4)
    ? choices[lower.indexOf(best)]
    : undefined;
}

/** A sentence to append to an error: the nearest known name if one is near, else the choices if they are few. */
export function didYouMean(wrong: string, known: Iterable<string>): string {
  const choices = choicesIn(known);
  const likely = nearest(wrong, choices);
  if (likely !== undefined) return ` Did you mean "${likely}"?`;
  return choices.length > 0 && choices.length <= LISTED ? ` Use one of: ${choices.join(', ')}.` : '';
}

/** The same for a fixed vocabulary, which a reader cannot look up in their own file: it always lists every choice. */
export function whatIsAllowed(wrong: string, allowed: Iterable<string>): string {
  const choices = choicesIn(allowed);
  const likely = nearest(wrong, choices);
  const list = choices.length > 0 ? ` Use one of: ${choices.join(', ')}.` : '';
  return likely === undefined ? list : ` Did you mean "${likely}"?${list}`;
}
