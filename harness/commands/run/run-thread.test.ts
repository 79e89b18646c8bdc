import { expect, test } from 'vitest';
import { startCluster } from '../../world/clusters/start-cluster.ts';
import { plan } from './plan.ts';
import { attempt } from './result-of.ts';
import { startRunThread } from './run-thread.ts';

const cluster = await startCluster({ name: 'embedded' });

async function inBothThreads(options) {
  const [trial] = await plan(options);
  const thread = startRunThread(options);
  try {
    const results = [await attempt(trial, cluster, options, 1), await attempt(trial, cluster, options, 1, thread.run)];
    return results.map((result) => ({ ...result, durationMs: 0 }));
  } finally {
    await thread.stop();
  }
}

test('another thread gives the same result and journal, under every flag that shapes a run', async () => {
  const subject = { platform: 'cluster-api', defect: 'decrement-on-retry', alongside: 'reference', replicas: 2 };
  const [here, there] = await inBothThreads({ contracts: ['stalled-platform'], ...subject, seed: 5, clock: 'virtual' });
  expect(here.verdict).toBe('fail');
  expect(there).toEqual(here);
});

test('an interruption reaches the run in another thread', async () => {
  const [, there] = await inBothThreads({ contracts: ['large-pool'], platform: 'aws', signal: AbortSignal.abort() });
  expect(there).toMatchObject({ verdict: 'error', message: expect.stringContaining('interrupted') });
});
