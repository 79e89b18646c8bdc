import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { STEPS, stepSchema } from '../../contract/steps/index.ts';
import { play } from '../../dev/testing/documents.ts';

const steps = (yaml) => ({ steps: parse(yaml) });
const lowerings = ({ events }) =>
  events.filter(({ request }) => request?.names.includes('pool.lower')).map(({ request }) => request.status);

test.each(STEPS.flatMap(({ examples }) => examples))('the example "%s" is a valid step', (example) => {
  expect(stepSchema.safeParse(parse(example)).error).toBeUndefined();
});

test.each([
  ['aws', 429, 400],
  ['rancher', 429, 429],
  ['cluster-api', 409, 409],
])("reject on %s refuses with the API's own error, as often as it is told", async (platform, status, seen) => {
  const result = await play(
    steps(`[{ reject: { request: pool.lower, status: ${status}, times: 2 } }, { await: machines.idle.gone }]`),
    { platform },
  );
  expect(lowerings(result)).toEqual([seen, seen, 200]);
});

test.each([
  ['before', 'reply', 3, [200]],
  ['before', 'error', 3, [504, 200]],
  ['before', 'drop', 3, [undefined, 200]],
  ['after', 'drop', 2, [200]],
])('hold %s the commit, ending in %s', async (at, end, whileHeld, statuses) => {
  const result = await play({
    ...steps(
      `[{ hold: { request: pool.lower, at: ${at}, end: ${end} } }, { await: { held: hold } }, { advance: 5s }, { clear: hold }]`,
    ),
    expect: [{ on: 'fault.cleared', always: `pools.workers.desired == ${whileHeld}`, because: 'It is held.' }],
  });
  expect(result.verdict).toBe('pass');
  expect(lowerings(result)).toEqual(statuses);
});

test('a write that is held takes effect though its sender has been killed', async () => {
  const result = await play(
    steps(
      '[{ hold: { request: pool.lower, at: before } }, { await: { held: hold } }, { process: kill }, { clear: hold }, { await: machines.idle.gone }]',
    ),
  );
  const [killed] = result.all('process.killed');
  const [, restarted] = result.all('process.started');
  expect(result.all('pool.resized').map(({ seq }) => seq > killed.seq && seq < restarted.seq)).toEqual([true]);
});

test('a matcher can skip requests, and wait for a condition', async () => {
  const result = await play(
    steps(
      '[{ reject: { request: node.read, when: machines.idle.gone, skip: 2, status: 500, times: 1 } }, { await: { held: reject } }]',
    ),
  );
  const reads = result.events
    .slice(result.all('machine.gone')[0].seq)
    .filter(({ request }) => request?.names.includes('node.read'));
  expect(reads.slice(0, 4).map(({ request }) => request.status)).toEqual([200, 200, 500, 200]);
});

test('a fault that never has an effect makes the run inconclusive, and says what happened instead', async () => {
  const { verdict, message } = await play(
    steps('[{ reject: { request: pool.raise, status: 500 } }, { await: machines.idle.gone }]'),
  );
  expect(verdict).toBe('inconclusive');
  expect(message).toMatch(/The fault "reject" never had an effect\. Meanwhile the controller sent \d+ node\.read/);
});

test('a barrier that is never reached says what it saw', async () => {
  const { verdict, message } = await play(steps('[{ await: pools.workers.desired == 1 }]'));
  expect(verdict).toBe('inconclusive');
  expect(message).toContain('Waited 30m for pools.workers.desired == 1: it was 2.');
});

test('orAfter is the way on for a controller that never sends the request, and the result says so', async () => {
  const { verdict, notes } = await play(
    steps('[{ hold: { request: pool.raise, at: before } }, { await: { held: hold, orAfter: 5m } }]'),
  );
  expect(verdict).toBe('pass');
  expect(notes).toEqual(['The fault "hold" had no effect in a horizon, so the contract went on without it.']);
});

test('so it does for a condition that never holds', async () => {
  const { notes } = await play(steps('[{ await: { until: pools.workers.desired == 9, orAfter: 5m } }]'));
  expect(notes).toEqual(['After a horizon the contract went on without pools.workers.desired == 9.']);
});

test('a paused controller sends nothing', async () => {
  const { events, all, verdict } = await play(
    steps('[{ await: { loops: 1 } }, { process: pause }, { advance: 10m }, { process: resume }]'),
  );
  const [[paused], [resumed]] = [all('process.paused'), all('process.resumed')];
  expect(verdict).toBe('pass');
  expect(events.filter(({ role, time }) => role && time > paused.time && time < resumed.time)).toEqual([]);
});

test('lag gives a polling controller its old answer again', async () => {
  const { all } = await play({
    given: { pools: { workers: { machines: [{ name: 'busy', load: 'pinned' }] } } },
    ...steps(
      '[{ lag: { request: pod.read, reads: true } }, { await: { loops: 1 } }, { workload: { remove: busy } }, { await: { loops: 5 } }, { clear: lag }]',
    ),
  });
  expect(all('machine.deleting')[0].seq).toBeGreaterThan(all('fault.cleared')[0].seq);
});

test('page makes the controller follow tokens', async () => {
  const pools = { one: { machines: [{ name: 'idle' }] }, two: { machines: [{ name: 'other' }] } };
  const { verdict, events, all } = await play({
    given: { pools },
    ...steps('[{ page: { size: 1 } }, { await: machines.other.gone }]'),
  });
  expect(verdict).toBe('pass');
  expect(events.some(({ request }) => request?.body?.includes('NextToken'))).toBe(true);
  expect(all('machine.gone')).toHaveLength(2);
});

test('a machine that vanishes takes its pod along and is replaced, and the controller is not blamed', async () => {
  const { verdict, all } = await play(steps('[{ machine: { vanish: workers-1 } }]'));
  expect(verdict).toBe('pass');
  expect(all('pod.killed')).toMatchObject([{ actor: 'scenario', machine: 'workers-1' }]);
  expect(all('machine.created').at(-1)).toMatchObject({ actor: 'platform', machine: 'workers-new-1' });
});

test('finish lets one machine through a stall', async () => {
  const { verdict } = await play(
    steps(
      '[{ stall: { stage: terminate } }, { await: { held: stall } }, { machine: { finish: idle } }, { await: machines.idle.gone }]',
    ),
  );
  expect(verdict).toBe('pass');
});

test('patch reaches a raw object', async () => {
  const shield = { metadata: { annotations: { 'cluster-autoscaler.kubernetes.io/scale-down-disabled': 'true' } } };
  const { all } = await play({ steps: [{ patch: { node: 'idle', merge: shield } }] });
  expect(all('node.changed')).toMatchObject([{ actor: 'scenario', after: { shielded: true } }]);
  expect(all('machine.deleting')).toEqual([]);
});

test('an effect names the request that caused it', async () => {
  const { events, all } = await play({}, { platform: 'rancher' });
  const [deleting] = all('machine.deleting');
  expect(deleting).toMatchObject({ actor: 'platform', after: { chosenBy: 'autoscaler' } });
  expect(events[deleting.cause - 1].request.summary).toBe('PUT clusters/demo');
});
