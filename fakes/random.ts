/** A number in [0, 1), like `Math.random`, but handed in so that a seed can fix it. */
export type Random = () => number;

/** Marsaglia's xorshift32. It only has to vary names and delays. */
export function seededRandom(seed: number): Random {
  let state = Math.imul(seed ^ 0x5bd1e995, 0x9e3779b1) || 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

export function randomText(random: Random, length: number, alphabet = '0123456789abcdef'): string {
  let text = '';
  while (text.length < length) text += alphabet[Math.floor(random() * alphabet.length)];
  return text;
}

export function randomUuid(random: Random): string {
  return [8, 4, 4, 4, 12].map((length) => randomText(random, length)).join('-');
}
