import { didYouMean, nearest, whatIsAllowed } from '../../system/files/did-you-mean.ts';

/** A family of names that are made up during a run: a stem, and then anything that matches `rest`. */
export interface Generated {
  stem: string;
  rest: RegExp;
  /** Typical endings, with 1 for every number. */
  samples: string[];
}

/** The values that one kind of text can have. */
export interface Words {
  /** As in "there is no machine". */
  noun: string;
  known: readonly string[];
  generated?: readonly Generated[];
  /** Set for the model's own words, as opposed to names that a contract gives. */
  fixed?: boolean;
  /** Set if there may be other values, so that only a near miss of a known one is a mistake. */
  incomplete?: boolean;
  /** Why a known word, though spelt right, cannot occur here. */
  whyAbsent?(word: string): string | undefined;
}

export const TEXT_TESTS = ['startsWith', 'endsWith', 'contains', 'matches'] as const;
export type TextTest = '==' | (typeof TEXT_TESTS)[number];

/** A shorter text is within two letters of too many others for its nearness to mean anything. */
const SHORTEST_NEAR_MISS = 4;

export function passes(word: string, test: TextTest, literal: string): boolean {
  if (test === '==') return word === literal;
  if (test !== 'matches') return word[test === 'contains' ? 'includes' : test](literal);
  try {
    return new RegExp(literal).test(word);
  } catch {
    // A broken pattern is an error when it is evaluated, and so cannot pass unnoticed.
    return true;
  }
}

export function mayBeGenerated({ generated = [] }: Pick<Words, 'generated'>, test: TextTest, literal: string): boolean {
  return generated.some(({ stem, rest, samples }) => {
    if (test === '==') return literal.startsWith(stem) && rest.test(literal.slice(stem.length));
    if (test === 'startsWith') return stem.startsWith(literal) || literal.startsWith(stem);
    // What a pattern with classes or repetition could match in a random suffix cannot be told from samples.
    if (test === 'matches' && /[[\\{+?]|\.(?!\*)/.test(literal)) return true;
    const withOnes = (text: string) => text.replace(/\d+/g, '1');
    return samples.some((sample) => passes(withOnes(stem + sample), test, withOnes(literal)));
  });
}

/** Says so if no value of this kind can pass the test, in any run. */
export function misspelling(words: Words, test: TextTest, literal: string): string | undefined {
  const { noun, known, fixed, incomplete } = words;
  if (known.some((word) => passes(word, test, literal)) || mayBeGenerated(words, test, literal)) return undefined;
  const text = test === 'matches' ? literal.replace(/^\^|\$$|\.\*/g, '') : literal;
  const parts = known.map((word) => (test === 'endsWith' ? word.slice(-text.length) : word.slice(0, text.length)));
  const candidates = test === '==' || nearest(text, known) || !nearest(text, parts) ? known : parts;
  if (incomplete && (text.length < SHORTEST_NEAR_MISS || !nearest(text, candidates))) return undefined;
  const verb = { startsWith: 'starts with', endsWith: 'ends with', contains: 'contains', matches: 'matches' };
  const claim = test === '==' ? `there is no ${noun} "${literal}".` : `no ${noun} ${verb[test]} "${literal}".`;
  return claim + (fixed && candidates === known ? whatIsAllowed : didYouMean)(text, candidates);
}
