import { expect, test } from 'vitest';
import { judge } from './judge.ts';
import { by, history, passes, request } from './testing/history.ts';

const ask = (replica, status) => by('autoscaler', 'request', { replica, request: { names: ['lease.write'], status } });
const take = (replica) => [ask(replica, 200), by('platform', 'process.elected', { text: `autoscaler-${replica}` })];
const work = (replica) =>
  ['marked', 'unmarked'].map((verb) => by('autoscaler', `machine.${verb}`, { replica, machine: 'a' }));
const process = (verb, replica) => by('scenario', `process.${verb}`, { text: `autoscaler-${replica}` });
const bothStart = [process('started', 1), process('started', 2)];
const upset = (type) => by('scenario', type, { fault: 'outage' });

test.each([
  ['only the leader works', [take(1), ask(2, 409), work(1)]],
  ['the standby asks late', [bothStart, take(1), passes(600), work(1), ask(2, 409)]],
  ['the standby is killed before it can ask', [bothStart, process('killed', 2), take(1), passes(600), work(1)]],
  ['the run ends before the standby can ask', [bothStart, take(1), passes(5), work(1)]],
  ['a deposed leader still writes', [take(1), upset('process.paused'), take(2), work(1)]],
  ['the reply to the first write of a Lease is lost', [take(1), ask(2), work(2)]],
  ['a slow leader loses the Lease and exits', [take(1), take(2), upset('process.exited'), take(1), work(1)]],
  ['faults pass the Lease to and fro', [...[1, 2, 1, 2].map((one) => [upset('fault.fired'), ...take(one)]), work(2)]],
])('replicas pass when %s', (_name, events) => {
  expect(judge(history(events)).verdict).toBe('pass');
});

test.each([
  ['a standby works', [take(1), ask(2, 409), work(2)], 'The autoscaler-2 wrote to the fleet'],
  [
    'a standby tries to, and is refused',
    [take(1), work(1), { ...request('pool.write', 409), replica: 2 }],
    'autoscaler-2',
  ],
  [
    'a standby ignores the Lease, and happens never to write',
    [bothStart, take(1), { ...request('pool.read', 200), replica: 2 }, passes(60), work(1)],
    'The autoscaler-2 never asked for the Lease',
  ],
  ['a replica works before it has the Lease', [work(1), take(1)], 'The autoscaler-1 wrote to the fleet'],
  ['each writes the Lease, whoever holds it', [take(1), take(2), take(1), work(1)], 'kept taking the Lease'],
])('replicas do not pass when %s', (_name, events, text) => {
  expect(judge(history(events))).toMatchObject({ verdict: 'inconclusive', message: expect.stringContaining(text) });
});
