import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeQuery } from './decode-query.ts';
import { sdkClient } from './testing/set-up-aws.ts';

it('separates action and version from the parameters', () => {
  expect(decodeQuery('Action=Go&Version=1&Name=a+b%26c')).toEqual({
    action: 'Go',
    version: '1',
    parameters: { Name: 'a b&c' },
  });
});

it.each([
  ['', {}],
  ['A.member.10=z&A.member.2=y&A.member.1=x', { A: ['x', 'y', 'z'] }],
  ['Filter.1.Name=n&Filter.1.Value.1=v', { Filter: [{ Name: 'n', Value: ['v'] }] }],
  ['Template.Version=1', { Template: { Version: '1' } }],
  ['A.member.4294967294=x', { A: ['x'] }],
  ['A=1&A=2&A.B=3', { A: '1' }],
  ['A.B=1&A=2', { A: { B: '1' } }],
  ['A.1=x&A.length=9', { A: { 1: 'x', length: '9' } }],
  ['A=%zz', { A: '%zz' }],
])('reads %j', (body, parameters) => {
  expect(decodeQuery(body).parameters).toEqual(parameters);
});

it('reads a key of any depth', () => {
  expect(decodeQuery(`${'a.'.repeat(100_000)}a=x`).parameters).toHaveProperty('a.a.a');
});

it('reads back whatever the SDK writes', async () => {
  let body;
  const sdk = sdkClient(async (request) => {
    body = await request.text();
    return new Response('<DescribeTagsResponse><DescribeTagsResult/></DescribeTagsResponse>');
  });
  const word = fc.string({ unit: 'grapheme' });
  const filter = fc.record({ Name: word, Values: fc.array(word, { minLength: 1, maxLength: 12 }) });
  const property = fc.asyncProperty(fc.array(filter, { minLength: 1, maxLength: 12 }), async (Filters) => {
    await sdk.describeTags({ Filters });
    expect(decodeQuery(body)).toEqual({ action: 'DescribeTags', version: '2011-01-01', parameters: { Filters } });
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

it('turns garbage into plain data that is no larger than its source', () => {
  const pieces = ['__proto__', 'constructor', 'prototype', 'member', 'length', '1', '999999999', '-1', '%', 'x'];
  const key = fc.array(fc.constantFrom(...pieces, ''), { maxLength: 6 }).map((path) => path.join('.'));
  const form = fc.array(key).map((keys) => keys.map((name) => `${name}=v`).join('&'));
  const valuesIn = (value) => {
    if (typeof value === 'string') return 1;
    expect(Object.getPrototypeOf(value)).toBe(Array.isArray(value) ? Array.prototype : Object.prototype);
    if (Array.isArray(value)) expect(Object.keys(value)).toHaveLength(value.length);
    return Object.values(value).reduce((sum, member) => sum + valuesIn(member), 0);
  };
  const before = Object.getOwnPropertyNames(Object.prototype);
  const property = fc.property(fc.oneof(form, fc.string({ unit: 'binary' })), (body) => {
    expect(valuesIn(decodeQuery(body).parameters)).toBeLessThanOrEqual(body.split('&').length);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
  expect(Object.getOwnPropertyNames(Object.prototype)).toEqual(before);
});
