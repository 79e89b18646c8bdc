import { expect, test } from 'vitest';
import { parseResources } from './resources.ts';

test.each([
  ['250m', 0.25],
  ['1.5', 1.5],
  ['2k', 2000],
  ['1e3', 1000],
  ['1E', 1e18],
  ['8Gi', 8 * 2 ** 30],
])('reads %s', (memory, value) => {
  expect(parseResources({ memory })).toEqual({ cpu: 0, memory: value * 1000, pods: 0 });
});

test.each(['', 'lots', '1GB', '1.2.3'])('refuses "%s" rather than take it for nothing', (cpu) => {
  expect(() => parseResources({ cpu })).toThrow('is not a Kubernetes quantity');
});
