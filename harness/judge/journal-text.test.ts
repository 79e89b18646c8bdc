import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { digestOf, formatJournal, parseJournal } from './journal-text.ts';
import { judge } from './judge.ts';
import { by, history, resize } from './testing/history.ts';

const file = (name) => ({ name, digest: 'sha256:0' });
const HEADER = {
  apiVersion: 'scalesafe/v1',
  kind: 'Journal',
  platform: 'aws',
  controller: 'mine',
  program: {
    binary: file('mine'),
    image: { ...file('mine:1'), repoDigests: ['mine@sha256:0'] },
    arguments: [file('main.mjs')],
    flags: ['--fast'],
    settingsDigest: 'sha256:1',
  },
  cluster: 'embedded',
  seed: 1,
  time: 'virtual',
};
const write = by('autoscaler', 'request', {
  request: { method: 'PUT', path: '/p', summary: 'PUT p', names: ['write'], changes: [{ path: 'spec', after: '4' }] },
});
const JOURNAL = history([write, resize('autoscaler', 4)], { header: HEADER, invariants: [] });
const TEXT = formatJournal(JOURNAL);
const LINES = TEXT.split('\n');
const parse = (text) => parseJournal(text, 'run.jsonl');

test.each([
  ['as it was written', TEXT],
  ['without its last line break', TEXT.trimEnd()],
  ['as an editor on Windows saves it', `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`],
])('a journal is read back whole %s', (_, text) => {
  expect(parse(text)).toEqual(JOURNAL);
});

test('a journal that stops within a line is read up to that line, and cannot pass', () => {
  const journal = parse(TEXT.slice(0, -5));
  expect(journal.events).toEqual(JOURNAL.events.slice(0, -1));
  expect(judge(journal).verdict).toBe('error');
});

describe('a damaged journal is refused with its line and the cause:', () => {
  test.each([
    ['', 'run.jsonl:1: this is not the header of a journal (it is not a JSON object). Use a journal that'],
    [
      TEXT.replace('"name":"mine"', '"name":1'),
      'run.jsonl:1: this is not the header of a journal (program.binary.name: ',
    ],
    [LINES.with(2, '{').join('\n'), 'run.jsonl:3: this is not an event (it is not a JSON object).'],
    [TEXT.replace('"run.started"', '"run.begun"'), 'run.jsonl:9: this is not an event (type: '],
    [LINES.toSpliced(2, 1).join('\n'), 'run.jsonl:3: expected event 2, found 3. Lines were lost or moved.'],
  ])('%#', (text, message) => {
    expect(() => parse(text)).toThrow(message);
  });
});

test('a digest is the SHA-256 of the content', () => {
  expect(digestOf('abc')).toBe('sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad');
});

test.each(['shard-1', 'shard-2'])('the journal that 0.1.0 stored in %s keeps its verdict and its message', (shard) => {
  const read = (path) => readFileSync(new URL(`../../fixtures/stored/v1/${shard}/${path}`, import.meta.url), 'utf8');
  const [{ journal, verdict, message }] = JSON.parse(read('report.json')).results;
  expect(judge(parse(read(journal)))).toMatchObject({ verdict, message });
});
