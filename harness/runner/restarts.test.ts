import { describe, expect, test } from 'vitest';
import { plan } from '../commands/run/plan.ts';
import { contract, PATIENT, POLL, play, SERVER, scripted } from '../dev/testing/documents.ts';
import { scratch } from '../dev/testing/scratch.ts';
import { judge } from '../judge/judge.ts';
import { startCluster } from '../world/clusters/start-cluster.ts';
import { runContract } from './run-contract.ts';

const MINUTE = 60_000;
const THROTTLED = [{ await: { loops: 1 } }, { reject: { request: 'pod.evict', status: 500, optional: true } }];

/** Runs the reference, whose nth life ends by itself after `lifeOf(n)` ms. From life `uselessFrom` on, it loops but writes nothing. */
async function playCrashing(lifeOf, changes = {}, uselessFrom = Number.POSITIVE_INFINITY) {
  const at = scratch({ 'contract.yaml': contract(changes) });
  const [trial] = await plan({ contracts: [at('contract.yaml')], platform: 'aws' });
  const [sound] = trial.controllers;
  async function attach(link) {
    let lives = 0;
    const platform = (request) => (lives > uselessFrom ? Promise.reject(new Error('no')) : link.platform(request));
    const attached = await sound.attach({ ...link, platform });
    async function crash() {
      await attached.kill();
      link.log('panic: oops');
      link.onExit('exit code 2');
    }
    async function start() {
      const ms = lifeOf(lives++);
      await attached.start();
      if (ms !== undefined) link.clock.after(ms, crash);
    }
    return { ...attached, start };
  }
  const cluster = await startCluster({ name: 'embedded' });
  const { journal, judgement } = await runContract(
    { ...trial, controllers: [{ ...sound, attach }] },
    { cluster, seed: 1 },
  );
  const times = (type) => journal.events.filter((event) => event.type === type).map(({ time }) => time);
  const delays = times('process.exited').map((time, index) => (times('process.started')[index + 1] - time) / 1000);
  return { ...judgement, journal, times, delays };
}

describe('a controller that exits', () => {
  test("is restarted with a kubelet's back-off for as long as a fault is open", async () => {
    const steps = [...THROTTLED, { advance: '30m' }];
    const { verdict, delays, journal } = await playCrashing(
      (life) => [2 * MINUTE, 1, 1, 1, 1, 1, 1, 11 * MINUTE][life],
      { steps },
    );
    expect([verdict, delays]).toEqual(['pass', [10, 20, 40, 80, 160, 300, 300, 10]]);
    expect(judge(journal).verdict).toBe('pass');
  });

  test('once with no fault open still gets a whole horizon, and the result says that it crashed', async () => {
    const { verdict, notes, times } = await playCrashing((life) => [9 * MINUTE][life]);
    expect([verdict, notes]).toEqual([
      'pass',
      ['The autoscaler ended with exit code 2 with no fault open, and was restarted.'],
    ]);
    expect(times('run.settled')[0] - times('process.started')[1]).toBeGreaterThanOrEqual(10 * MINUTE);
  });

  test.each([
    ['soon after each start', MINUTE],
    ['just before each horizon ends', 10 * MINUTE],
  ])('%s is an error, with its log', async (_, ms) => {
    const { verdict, message } = await playCrashing(() => ms);
    expect([verdict, message]).toEqual([
      'error',
      expect.stringMatching(/crashed 3 times with no fault open.*panic: oops$/s),
    ]);
  });

  test('under a fault, and goes on exiting after it, is an error', async () => {
    const { verdict } = await playCrashing(() => 2 * MINUTE, { steps: [...THROTTLED, { advance: '10m' }] });
    expect(verdict).toBe('error');
  });

  test('during `advance: horizon` gets that horizon again, with the fault still open', async () => {
    const { times } = await playCrashing((life) => [9 * MINUTE][life], {
      steps: [...THROTTLED, { advance: 'horizon' }],
    });
    expect(times('fault.cleared')[0] - times('process.started')[1]).toBeGreaterThanOrEqual(10 * MINUTE);
  });

  test('after its work, and comes back useless, does not pass', async () => {
    const { verdict, message } = await playCrashing((life) => [5 * MINUTE][life], {}, 1);
    expect([verdict, message]).toEqual(['inconclusive', expect.stringContaining('It ignored its last piece of work')]);
  });

  test.each([
    ['has sent no request', 'process.exit(7);'],
    ['has met no fault', `${SERVER} await fetch(server + '/api/v1/pods'); process.exit(7);`],
  ])('before its first loop, and %s, is an error at once though a fault is open', async (_, script) => {
    const controller = scripted(script, { ...PATIENT, loop: { method: 'GET', path: '/nodes' } });
    const { verdict, message, all } = await play({ steps: THROTTLED.toReversed() }, {}, controller);
    expect([verdict, message]).toEqual(['error', expect.stringContaining('ended with exit code 7')]);
    expect([all('fault.opened').length, all('process.started').length]).toEqual([1, 1]);
  });

  test('before its first loop, because a fault refused its request, is restarted', async () => {
    const script = `${SERVER} if (!(await fetch(server + '/api/v1/pods')).ok) process.exit(7); ${POLL}`;
    const controller = scripted(script, { ...PATIENT, loop: { method: 'GET', path: '/nodes' } });
    const steps = [{ reject: { request: 'read', status: 500, times: 1 } }, { await: { loops: 1 } }];
    const { all } = await play({ steps }, {}, controller);
    expect([all('process.started').length, all('run.settled').length]).toEqual([2, 1]);
  });

  test('is restarted if it is a process too', async () => {
    const script = `${SERVER} import { existsSync, writeFileSync } from 'node:fs';
      const isFirst = !existsSync('seen');
      writeFileSync('seen', '');
      await fetch(server + '/api/v1/nodes');
      if (isFirst) process.exit(7);
      ${POLL}`;
    const { all } = await play({}, {}, scripted(script, { ...PATIENT, loop: { method: 'GET', path: '/nodes' } }));
    expect(all('process.exited')).toMatchObject([{ text: 'autoscaler', after: { how: 'exit code 7' } }]);
    expect([all('process.started').length, all('run.settled').length]).toEqual([2, 1]);
  });
});
