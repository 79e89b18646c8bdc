import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { run } from '../../commands/run/run.ts';
import { recordingOf } from './recording.ts';
import { selectEvents } from './select-events.ts';

const READ = { type: 'request', request: { names: ['read'], status: 200 } };
const root = mkdtempSync(join(tmpdir(), 'scalesafe-'));
const out = join(root, 'out');
let failure;

beforeAll(async () => {
  mkdirSync(out);
  const options = { contracts: ['idempotent-delete/stalled-platform'], platform: 'rancher', out };
  [failure] = (await run({ ...options, defect: 'decrement-on-retry' })).results;
});
afterAll(() => rmSync(root, { recursive: true }));

test('charts the descent, under the fault, up to the event that the verdict names', () => {
  const { pools, faults, violations, events } = recordingOf(out, failure);
  const [{ seq }] = violations;
  expect(failure.message).toMatch(new RegExp(`at event ${seq}$`));
  expect(pools[0].samples.slice(0, 3)).toEqual([
    [events[0].seq, 5, 5],
    [expect.any(Number), 4, 5],
    [seq, 3, 5],
  ]);
  const seqOf = (wanted) => events.find(({ type }) => type === wanted).seq;
  expect(faults).toEqual([{ name: 'outage', kind: 'stall', from: seqOf('fault.opened'), to: seqOf('fault.cleared') }]);
});

test('shows no journal but the one that was judged', () => {
  writeFileSync(join(out, 'later.jsonl'), readFileSync(join(out, failure.journal), 'utf8').replace('idle', 'else'));
  const missing = (journal) => recordingOf(out, { ...failure, journal }).missing;
  expect(missing('later.jsonl')).toContain('its digest differs');
  expect(missing('gone.jsonl')).toContain('ENOENT');
});

test.each(['../private', join(root, 'private'), 'link'])('reads no log outside the folder: %s', (log) => {
  writeFileSync(join(root, 'private'), 'secret');
  if (log === 'link') symlinkSync(join(root, 'private'), join(out, log));
  const recording = recordingOf(out, { ...failure, log });
  expect(recording.log).toEqual([]);
  expect(recording.leftOut.join()).toContain('outside the folder');
});

test('keeps of a long log its ends, a fatal line and the lines around the violation, and marks each gap', () => {
  const text = (index) => (index === 70_000 ? 'panic: nil map' : `line ${index}`);
  const lines = Array.from(
    { length: 100_000 },
    (_, index) => `+${(index / 20).toFixed(3)}s autoscaler ${text(index)}\n`,
  );
  writeFileSync(join(out, 'long.log'), lines.join(''));
  const { log, leftOut, events, violations } = recordingOf(out, { ...failure, log: 'long.log' });
  const atViolation = Math.round(events.find(({ seq }) => seq === violations[0].seq).time / 50);
  const texts = log.map((line) => line[2]);
  expect(texts).toEqual(expect.arrayContaining([0, atViolation, 70_000, 99_999].map(text)));
  const gaps = texts.flatMap((one) => /^\[([\d,]+) lines? left out/.exec(one)?.[1].replace(',', '') ?? []);
  expect(gaps.reduce((sum, gap) => sum + Number(gap), 0)).toBe(80_000);
  expect(leftOut.join()).toContain('80,000 lines of long.log');
});

test('thins polling evenly, so that the controller does not seem to have stopped', () => {
  const events = Array.from({ length: 10_000 }, (_, index) => ({ seq: index + 1, ...READ }));
  const { kept } = selectEvents(events, [], 100);
  expect(Math.max(...kept.map(({ seq }, index) => seq - (kept[index - 1]?.seq ?? 0)))).toBeLessThanOrEqual(101);
  expect(kept).toHaveLength(102);
});

test('drops routine events first, never a violation or its cause, and counts what it drops', () => {
  const events = Array.from({ length: 100_000 }, (_, index) => ({
    seq: index + 1,
    ...(index % 100 === 0 ? { type: 'machine.deleting' } : index % 2 ? READ : { type: 'pod.killed' }),
  }));
  events[89_999].cause = 2;
  const { kept, leftOut } = selectEvents(events, [90_000]);
  expect(kept.length).toBeLessThanOrEqual(20_001);
  expect(kept.filter(({ type }) => type === 'machine.deleting')).toHaveLength(1000);
  expect(kept.map(({ seq }) => seq)).toEqual(expect.arrayContaining([2, 89_998, 90_000, 100_000]));
  const [, pods, reads] = /([\d,]+) pod events, ([\d,]+) reads/.exec(leftOut[0].replace(/(?<=\d),(?=\d)/g, ''));
  expect(kept.length + Number(pods) + Number(reads)).toBe(events.length);
});
