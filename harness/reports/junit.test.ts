import fc from 'fast-check';
import { XMLParser } from 'fast-xml-parser';
import { expect, test } from 'vitest';
import { VERDICTS } from '../judge/judge.ts';
import { formatJunit } from './junit.ts';
import { exitCodeOf } from './run-report.ts';
import { MIXED, report, result, SPITEFUL } from './testing/sample-report.ts';

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '',
  isArray: (name) => ['testsuite', 'testcase'].includes(name),
});
const parse = (xml) => parser.parse(xml, true).testsuites;
const casesOf = (root) => (root.testsuite ?? []).flatMap(({ testcase }) => testcase);
const markOf = (testcase) => ['failure', 'error', 'skipped'].find((mark) => mark in testcase);

test('gives each result and each problem of the run a case', () => {
  const root = parse(formatJunit(MIXED));
  expect(casesOf(root).map((one) => [one.name, markOf(one), one[markOf(one)]?.type])).toEqual([
    ['a/passes on aws', undefined, undefined],
    ['a/passes on rancher', 'skipped', 'unsupported'],
    ['a/ages on aws', undefined, undefined],
    ['a/fails[slow] on aws', 'failure', 'fail'],
    ['b/stuck on aws', 'error', 'inconclusive'],
    ['b/crashes on aws', 'error', 'error'],
    ['b/listed on aws', 'skipped', 'known'],
    ['b/varies on aws', 'failure', 'flaky'],
    ['Baseline: a/passes now passes.', 'failure', 'baseline'],
    ['Not run', 'error', 'not-run'],
  ]);
  expect(root).toMatchObject({ tests: '10', failures: '3', errors: '3', time: '12.000' });
  expect(root.testsuite[0]).toMatchObject({ name: 'a', tests: '4', failures: '1', errors: '0', skipped: '1' });
  expect(root.testsuite[0].properties.property).toContainEqual({ name: 'shard', value: '2/3' });
  expect(casesOf(root)[2]['system-out']).toContain('Aged.');
  expect(casesOf(root)[3].failure['#text']).toBe('It shrank.\n> lowered 4 -> 3\nRun again: scalesafe run a/fails');
});

test('is red exactly when the exit code is not 0', () => {
  const one = fc.record({ verdict: fc.constantFrom(...VERDICTS), known: fc.constantFrom(undefined, 'why') });
  const whole = fc.record(
    { notRun: fc.nat(1), baselineProblems: fc.subarray(['stale']), shard: fc.constant(MIXED.shard) },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(fc.array(one, { maxLength: 3 }), whole, (results, fields) => {
      const run = report(results.map(result), fields);
      const isRed = casesOf(parse(formatJunit(run))).some((one) => one.failure || one.error);
      expect(isRed).toBe(exitCodeOf(run) !== 0);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('keeps hostile text as text', () => {
  const xml = formatJunit(SPITEFUL);
  expect(xml).toMatch(/^[\t\n\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]*$/u);
  expect(xml).not.toMatch(/<img|\]\]>|\[\[ATTACHMENT/);
  const cases = casesOf(parse(xml));
  expect(cases).toHaveLength(4);
  for (const text of [cases[0].name, cases[0].failure.message, cases[0].failure['#text']]) {
    expect(text).toContain('</script><img src=x onerror="window.hacked=1"><!-- ]]> &amp; \'"');
  }
});
