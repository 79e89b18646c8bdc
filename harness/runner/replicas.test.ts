import { describe, expect, test } from 'vitest';
import { PATIENT, POLL, play, SERVER, scripted } from '../dev/testing/documents.ts';
import { check, run } from '../index.ts';

const texts = (events) => events.map(({ text }) => text);

describe('with several replicas', () => {
  test('only the leader works, a standby takes over from a killed one, and each has its own name', async () => {
    const steps = [{ process: { do: 'kill', replica: 'leader' } }, { await: 'machines.idle.gone' }];
    const { verdict, all, header, logText, at, journal } = await play({ steps });
    expect([verdict, header.replicas]).toEqual(['pass', 2]);
    expect(texts(all('process.killed'))).toEqual(['autoscaler-1']);
    expect(texts(all('process.elected'))).toEqual(['autoscaler-1', 'autoscaler-2']);
    expect(all('pool.resized')).toMatchObject([{ role: 'autoscaler', replica: 2 }]);
    expect(logText).toMatch(/^\S+ autoscaler-2 autoscaler-2 is the leader$/m);
    expect((await check([at('out', journal)])).results).toMatchObject([{ verdict: 'pass' }]);
  });

  test('a step acts on all of them unless it says which', async () => {
    const steps = [{ process: { do: 'restart', replica: 'standby' } }, { process: 'pause' }, { advance: '1s' }];
    const { all, replicas } = await play({ steps }, { replicas: 3 });
    expect([replicas, all('process.paused').length]).toEqual([3, 3]);
    expect(texts(all('process.killed'))).toEqual(['autoscaler-2', 'autoscaler-3']);
  });

  test('a leader that cannot renew its Lease exits, and the renewals use up no other fault', async () => {
    const steps = [
      { hold: { request: 'write', at: 'before', for: '0s', as: 'first' } },
      { await: { held: 'first' } },
      { reject: { request: 'lease.write', status: 500 } },
      { advance: '2m' },
    ];
    const { verdict, all } = await play({ steps }, { replicas: 2 });
    expect(all('fault.fired')[0].text).toBe('held PUT nodes/idle');
    expect([verdict, texts(all('process.exited'))]).toEqual(['pass', ['autoscaler-1']]);
  });

  test.each(['cluster-api', 'gardener'])('a machine controller on %s elects a leader too', async (platform) => {
    const steps = [
      { process: { do: 'kill', replica: 'leader' } },
      { scale: { pool: 'workers', by: 1 } },
      { advance: '2m' },
    ];
    const { verdict, all } = await play({ role: 'machine-controller', steps }, { platform });
    expect([verdict, all('machine.created').at(-1).replica]).toEqual(['pass', 2]);
  });

  test('a controller that holds no election does not pass', async () => {
    const file = { ...PATIENT, features: ['leader-election'], loop: { method: 'GET', path: '/nodes' } };
    const { verdict, message } = await play({}, { replicas: 2 }, scripted(`${SERVER} ${POLL}`, file));
    expect([verdict, message]).toEqual([
      'inconclusive',
      expect.stringContaining('None of the 2 replicas took a Lease'),
    ]);
  });

  test('a contract that needs two is unsupported with one', async () => {
    const { results } = await run({ contracts: ['leader-change[dropped]'], platform: 'aws', replicas: 1 });
    expect(results).toMatchObject([{ verdict: 'unsupported', message: 'It needs 2 replicas, and --replicas is 1.' }]);
  });
});
