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
const parse = (text) => parseJournal(text, 'run.jsonl');
const parseAfter = (edit) => parse(edit(formatJournal(JOURNAL)));
const editLines = (edit) => (text) => edit(text.split('\n')).join('\n');

test.each([
  ['as it was written', (text) => text],
  ['without its last line break', (text) => text.trimEnd()],
  ['as an editor on Windows saves it', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('a journal is read back whole %s', (_, edit) => {
  expect(parseAfter(edit)).toEqual(JOURNAL);
});

test('a journal that stops within a line is read up to that line, and cannot pass', () => {
  const journal = parseAfter((text) => text.slice(0, -5));
  expect(journal.events).toEqual(JOURNAL.events.slice(0, -1));
  expect(judge(journal).verdict).toBe('error');
});

describe('a journal is refused, with the line and the cause, if', () => {
  test.each([
    ['it is empty', () => '', ':1: this is not the header of a journal (it is not a JSON object). Use a journal that'],
    ['its header is wrong', (text) => text.replace('"name":"mine"', '"name":1'), 'journal (program.binary.name: '],
    ['a line is garbled', editLines((lines) => lines.with(2, '{')), 'run.jsonl:3: this is not an event (it is not'],
    ['an event is unknown', (text) => text.replace('"run.started"', '"run.begun"'), ':9: this is not an event (type: '],
    ['a line is lost', editLines((lines) => lines.toSpliced(2, 1)), ':3: expected event 2, found 3. Lines were lost'],
  ])('%s', (_, edit, message) => {
    expect(() => parseAfter(edit)).toThrow(message);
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
