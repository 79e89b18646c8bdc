import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { scratch } from '../../../dev/testing/scratch.ts';
import { readInputs } from '../read-inputs.ts';

const read = (input) => readInputs([scratch({ input })('input')]);
const TIME = '2025-03-04T09:00:00.000Z';
const audit = (requestURI) => ({ auditID: 'a', verb: 'delete', requestURI, requestReceivedTimestamp: TIME });
const event = audit('/api/v1/nodes/a');
const message = JSON.stringify(event);

test.each([
  ['an export to S3', `${TIME} I0304 plain text {with braces}\n${TIME} ${message}\n`],
  ['aws logs tail', `2025-03-04T09:00:00.000000+00:00 kube-apiserver-audit-1 ${message}\n`],
  ['--output text', `EVENTS\t1\t1741078800000\tkube-apiserver-audit-1\t${message}\t1741078800000\n`],
  ['--query', JSON.stringify([message], null, 2)],
  ['Logs Insights', JSON.stringify({ results: [[{ field: '@message', value: message }]] })],
  ['AKS', JSON.stringify({ category: 'kube-audit', properties: { log: message } })],
])('an audit log is read from %s', async (_, text) => {
  expect((await read(text)).records).toMatchObject([{ kind: 'audit', data: event }]);
});

test('a long log is read in pieces, keeps only what matters, and still knows its lines', async () => {
  const noise = JSON.stringify({ ...audit('/api/v1/secrets/a'), padding: 'é'.repeat(500) });
  const text = `${`${noise}\r\n`.repeat(3000)}${message}\r\n`;
  for (const form of [text, gzipSync(text), Buffer.from(`\uFEFF${text}`, 'utf16le')])
    expect((await read(form)).records.map(({ line }) => line)).toEqual([1, 3001]);
  await expect(read(`${text}{"cut": `)).rejects.toThrow(/input:3002: .*cut short/);
  await expect(read(gzipSync(text).subarray(0, -20))).rejects.toThrow(/input: this gzip file is damaged/);
});

test("a long list in kubectl's YAML is read an item at a time", async () => {
  const items = ['a', 'b', 'c'].map((name) => ({ kind: 'Node', metadata: { name }, padding: 'x'.repeat(400_000) }));
  const text = stringify({ apiVersion: 'v1', items, kind: 'List' }, { indentSeq: false });
  expect((await read(text)).records).toMatchObject(items.map((data, at) => ({ data, line: 3 + 4 * at })));
  await expect(read(text.replace('name: c', 'name: c: d'))).rejects.toThrow('input:13: ');
});

test.each([
  [{ Events: [{ CloudTrailEvent: '{}' }], NextToken: 'abc' }, /input:1: this export points to a further page/],
  [{ events: [{ message }, { message: message.slice(0, 40) }] }, /left out 1 record that the log cut short/],
])('records that are missing are named: %j', async (input, note) => {
  expect((await read(input)).notes.join('\n')).toMatch(note);
});
