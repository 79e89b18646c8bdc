import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { createKubernetes } from '../../../../fakes/kubernetes/create-kubernetes.ts';
import { seededRandom } from '../../../../fakes/random.ts';
import { sleep } from '../../../../fakes/time/clock.ts';
import { createRealClock } from '../../../../fakes/time/real-clock.ts';
import { createRunClock } from '../create-run-clock.ts';
import { onRunTime } from './on-run-time.ts';

const HOUR = 3_600_000;
const MAPS = '/api/v1/namespaces/default/configmaps';

/** A server that keeps real time and is slow, as a real one is: its watch events come well after its replies. */
function setUp() {
  const [clock, real] = [createRunClock('fast-forward'), createRealClock()];
  onTestFinished(() => [clock, real].map((one) => one.stop()));
  const server = createKubernetes({ clock: real, random: seededRandom(1) });
  const late = () => new TransformStream({ transform: (piece, sink) => delay(40).then(() => sink.enqueue(piece)) });
  const slow = {
    call: (call) => delay(20).then(() => server.call(call)),
    fetch: (request) => server.fetch(request).then((reply) => new Response(reply.body.pipeThrough(late()), reply)),
  };
  const api = onRunTime(slow, 'default', clock);
  const create = async (name, metadata = {}) =>
    (await api.call({ method: 'POST', path: MAPS, body: { metadata: { name, ...metadata } } })).body;
  return { clock, api, create };
}

test("objects bear the run's time, the same in every reply", async () => {
  const { clock, api, create } = setUp();
  const [first, second, listed] = await clock.run(
    (async () => {
      const early = await create('early', { finalizers: ['test/keep'] });
      await sleep(clock, HOUR);
      const late = await create('late');
      await api.call({ method: 'DELETE', path: `${MAPS}/early` });
      return [early, late, (await (await api.fetch(new Request(`http://cluster${MAPS}`))).json()).items];
    })(),
  );
  const hoursSince = (time) => Math.round((Date.parse(time) - Date.parse(first.metadata.creationTimestamp)) / HOUR);
  expect(hoursSince(second.metadata.creationTimestamp)).toBe(1);
  expect(listed.map(({ metadata }) => metadata.creationTimestamp)).toEqual(
    [first, second].map(({ metadata }) => metadata.creationTimestamp),
  );
  expect(hoursSince(listed[0].metadata.deletionTimestamp)).toBe(1);
});

test('the clock does not jump while a request or a watch event is on its way', async () => {
  const { clock, api, create } = setUp();
  const seen = [];
  clock.after(HOUR, () => seen.push('an hour'));
  await clock.run(
    (async () => {
      const { body } = await api.fetch(new Request(`http://cluster${MAPS}?watch=true`));
      const write = (piece) => void seen.push(JSON.parse(Buffer.from(piece).toString()).type);
      body.pipeTo(new WritableStream({ write })).catch(() => {});
      await create('one');
      await api.call({ method: 'DELETE', path: `${MAPS}/one` });
      await api.call({ method: 'GET', path: `${MAPS}/one` });
      await sleep(clock, 2 * HOUR);
    })(),
  );
  expect(seen).toEqual(['ADDED', 'DELETED', 'an hour']);
});
