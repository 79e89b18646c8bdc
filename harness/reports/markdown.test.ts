import { marked } from 'marked';
import { expect, test } from 'vitest';
import { formatMarkdown } from './markdown.ts';
import { MIXED, report, result, SPITEFUL } from './testing/sample-report.ts';

const tableOf = (markdown) => marked.lexer(markdown).find(({ type }) => type === 'table');

test('shows the matrix, and all that qualifies it', () => {
  const markdown = formatMarkdown(MIXED);
  expect(tableOf(markdown).rows.map((cells) => cells.map(({ text }) => text))).toEqual([
    ['a/passes', '✅ pass', '➖ unsupported'],
    ['a/ages (recommended)', '✅ pass, *aged*', ''],
    ['a/fails\\[slow\\]', '❌ fail', ''],
    ['b/stuck', '❔ inconclusive', ''],
    ['b/crashes', '💥 error', ''],
    ['b/listed', '📌 known', ''],
    ['b/varies', '🎲 flaky', ''],
  ]);
  for (const text of [
    'scalesafe: Failed',
    '2 passed, 1 failed',
    'shard 2 of 3',
    '2 planned results are missing',
    'a/passes now passes.',
    'Known fail: Reported upstream.',
    'varies: 2 pass, 1 fail',
    'A call is not modelled.',
    '> lowered 4 -> 3\nRun again: scalesafe run a/fails',
  ]) {
    expect(markdown).toContain(text);
  }
});

test.each([
  ['Passed', report([result()])],
  ['Passed with known failures', report([result({ verdict: 'fail', known: 'why' })])],
  ['No verdict', report([result({ verdict: 'unsupported' })])],
  ['No verdict', report([result()], { notRun: 1 })],
  ['Failed', report([result()], { baselineProblems: ['stale'] })],
])('is headed %s', (outcome, run) => {
  expect(formatMarkdown(run)).toContain(`## scalesafe: ${outcome}\n`);
});

test('keeps hostile text as text', () => {
  const page = marked.parse(formatMarkdown(SPITEFUL));
  const tame = JSON.parse(JSON.stringify(SPITEFUL), (_, value) =>
    `${value}`.includes('hacked') && value.trim ? 'x' : value,
  );
  const tags = (html) => html.match(/<[^>]*>/g);
  expect(tags(page)).toEqual(tags(marked.parse(formatMarkdown(tame))));
  expect(page).toContain('[link](https://evil.invalid) ![i](x) www.evil.invalid **bold**');
});

test("stays within GitHub's limit for a job summary, and says what it cut", () => {
  const failures = Array.from({ length: 2000 }, (_, index) =>
    result({ contract: `a/${index}`, verdict: 'fail', message: 'é'.repeat(2000) }),
  );
  const markdown = formatMarkdown(report(failures));
  expect(Buffer.byteLength(markdown)).toBeLessThan(1024 * 1024);
  expect(markdown).toMatch(/\d+ more are left out/);
  expect(tableOf(markdown).rows).toHaveLength(2000);
});
