import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  formatLabelSelector,
  matchesLabels,
  parseFieldSelector,
  parseLabelSelector,
  SelectorError,
} from './selectors.ts';

test.each([
  ['', true],
  ['tier=web', true],
  ['tier == db', false],
  ['zone!=a', true],
  ['tier in (db, web),rank>1', true],
  ['tier notin (web)', false],
  ['rank<2', false],
  ['tier>1', false],
  ['!zone, tier', true],
  ['zone=', false],
  ['constructor', false],
])('"%s" matches tier=web,rank=2: %s', (text, expected) => {
  expect(matchesLabels(parseLabelSelector(text), { tier: 'web', rank: '2' })).toBe(expected);
});

test.each(['a b', 'a,', 'a in b', 'a in (b', '=b', 'a=b=c', 'a>b', '!a=b', 'a/b/c'])(
  '"%s" is no label selector',
  (text) => {
    expect(() => parseLabelSelector(text)).toThrow(SelectorError);
  },
);

test('an absent selector matches nothing, and an empty one everything', () => {
  expect([matchesLabels(undefined, {}), matchesLabels({}, undefined)]).toEqual([false, true]);
});

test('a selector means the same as an object and as a query', () => {
  const [key, value] = [fc.constantFrom('a', 'in', 'x.io/b'), fc.constantFrom('', '1', 'notin')];
  const labels = fc.dictionary(key, value);
  const requirement = fc.oneof(
    fc.record({ key, operator: fc.constantFrom('In', 'NotIn'), values: fc.array(value, { minLength: 1 }) }),
    fc.record({ key, operator: fc.constantFrom('Exists', 'DoesNotExist') }),
  );
  const selectors = fc.record({
    matchLabels: fc.dictionary(key, value, { maxKeys: 1 }),
    matchExpressions: fc.array(requirement, { maxLength: 2 }),
  });
  const agrees = (selector, given) =>
    matchesLabels(parseLabelSelector(formatLabelSelector(selector)), given) === matchesLabels(selector, given);
  fc.assert(fc.property(selectors, labels, agrees), { seed: 1, numRuns: 500 });
});

test('an escaped field value survives parsing', () => {
  const property = fc.property(fc.string(), (value) => {
    expect(parseFieldSelector(`a!=${value.replace(/[\\,=]/g, '\\$&')},b==1`)).toEqual([
      { field: 'a', value, equal: false },
      { field: 'b', value: '1', equal: true },
    ]);
  });
  fc.assert(property, { seed: 1 });
});

test.each([parseLabelSelector, parseFieldSelector])('%o throws nothing but SelectorError', (parse) => {
  const text = fc.string({ unit: fc.constantFrom(...'a1/=!<>(), \\\n', ' in ', ' notin ') });
  const property = fc.property(text, (query) => {
    try {
      parse(query);
    } catch (error) {
      expect(error).toBeInstanceOf(SelectorError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
