import { expect, test } from 'vitest';
import { milliseconds } from './duration.ts';

test.each([
  ['1h30m0s', 5_400_000],
  ['1.5s', 1500],
  ['250ms', 250],
])('reads the duration %s', (text, expected) => expect(milliseconds(text)).toBe(expected));

test.each(['', '5', '3d', '-1s'])('refuses "%s"', (text) => expect(() => milliseconds(text)).toThrow('not a duration'));
