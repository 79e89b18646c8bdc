import { expect, test } from 'vitest';
import { sleep } from '../../../../fakes/time/clock.ts';
import { aim } from '../../../dev/testing/gallery/clients.ts';
import { playWith, plus } from '../../../dev/testing/gallery/play-with.ts';

const play = (act) =>
  playWith(
    'priority-order/marked-while-healthy[oldest]',
    'cluster-api',
    plus(async (link) => {
      const { cluster, machine } = await aim(link, 'cluster-api');
      const server = machine.replace('/apis/', '/apis/infrastructure.').replace('/machines/', '/fakemachines/');
      await act(cluster, server, link.clock);
    }),
  );

test('deleting the server under a Machine is a removal of that machine, and is judged as one', async () => {
  const { judgement, journal } = await play((cluster, server) => cluster.delete(server));
  const removal = journal.events.find(({ type }) => type === 'machine.deleting');
  expect(journal.events[removal.cause - 1].request.summary).toMatch(/^DELETE fakemachines/);
  expect(judgement.verdict).toBe('fail');
  expect(judgement.violations.map(({ invariant }) => invariant)).toContain('settles-clean');
});

test('giving that Machine another server is named as not modelled', async () => {
  const { journal } = await play(async (cluster, server, clock) => {
    const { apiVersion, kind, metadata } = await cluster.get(server);
    await cluster.delete(server);
    while ((await cluster.get(server)).code === 200) await sleep(clock, 1000);
    await cluster.post(server.replace(/\/[^/]*$/, ''), {
      apiVersion,
      kind,
      metadata: { name: metadata.name },
      spec: {},
    });
  });
  expect(journal.events.map(({ text }) => text).join()).toContain('which replaces the server under a Machine');
});
