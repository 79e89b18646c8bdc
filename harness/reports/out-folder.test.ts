import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { run } from '../commands/run/run.ts';
import { writeReports } from './out-folder.ts';
import { MIXED, report, result } from './testing/sample-report.ts';

const NAMES = ['junit.xml', 'report.html', 'report.json', 'summary.md'];

let out;
const read = (name) => readFileSync(join(out, name), 'utf8');

beforeEach(() => {
  out = mkdtempSync(join(tmpdir(), 'scalesafe-'));
});
afterEach(() => rmSync(out, { recursive: true }));

test('replaces its own reports, and leaves nothing else behind', async () => {
  await writeReports(out, report([result({ contract: 'earlier/run' })]));
  await writeReports(out, MIXED);
  expect(readdirSync(out).sort()).toEqual(NAMES);
  for (const name of NAMES) expect(read(name)).toContain('b/varies');
});

test("keeps a file of the user's, even one with a report's name", async () => {
  for (const name of [...NAMES, 'notes.txt', 'summary.md.1.bak']) writeFileSync(join(out, name), `my ${name}`);
  await writeReports(out, MIXED);
  expect(['junit.xml.1.bak', 'report.html.1.bak', 'report.json.1.bak', 'summary.md.2.bak'].map(read)).toEqual(
    NAMES.map((name) => `my ${name}`),
  );
  expect(['notes.txt', 'summary.md.1.bak'].map(read)).toEqual(['my notes.txt', 'my summary.md.1.bak']);
});

test("from the start of a run to its end, no report is an earlier run's, or green", async () => {
  await writeReports(out, report([result({ contract: 'earlier/run' })]));
  const seen = [];
  const look = () => void seen.push(NAMES.map(read));
  await run({ contracts: ['idempotent-delete/healthy'], platform: 'aws', out, onPlan: look, onResult: look });
  expect(seen).toHaveLength(2);
  for (const [junit, html, json, summary] of seen) {
    expect(junit + html + json + summary).not.toContain('earlier/run');
    expect(junit).toContain('<error type="unfinished"');
    expect(JSON.parse(json).notRun).toBe(1);
    for (const text of [html, summary]) expect(text).toContain('scalesafe: No verdict');
  }
  expect(read('summary.md')).toContain('scalesafe: Passed');
});
