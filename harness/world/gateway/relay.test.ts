import { expect, test } from 'vitest';
import { createRelay } from './relay.ts';
import { drain, gate, isPending, piecesOf, stream } from './testing/set-up-gateway.ts';

test('passes on the headers, each piece and the end', async () => {
  const source = stream();
  const response = createRelay().pass(source.response, () => []);
  source.push('one');
  source.push('two');
  source.end();
  expect([response.headers.get('x-kind'), await response.text()]).toEqual(['stream', 'onetwo']);
});

test('leaves a response without a body as it is', () => {
  const response = new Response(null, { status: 204 });
  expect(createRelay().pass(response, () => [])).toBe(response);
});

test('holds a piece until every obstacle has gone', async () => {
  const [relay, source, first, second] = [createRelay(), stream(), gate(), gate()];
  const next = piecesOf(relay.pass(source.response, () => [first.opened, second.opened]));
  source.push('one');
  const piece = next();
  first.open();
  expect([await isPending(piece), relay.behind()]).toEqual([true, true]);
  second.open();
  expect([await piece, relay.behind()]).toEqual(['one', false]);
});

test('reads nothing ahead, so that a fault that opens later still holds the next piece', async () => {
  const [source, obstacles] = [stream(), []];
  const next = piecesOf(createRelay().pass(source.response, () => obstacles));
  source.push('one');
  await drain();
  obstacles.push(gate().opened);
  expect(await isPending(next())).toBe(true);
});

test('ends the source when its reader goes away', async () => {
  const source = stream();
  await piecesOf(createRelay().pass(source.response, () => [])).cancel();
  expect(source.cancelled).toBe(true);
});
