import { expect, test, vi } from 'vitest';
import { plan } from './plan.ts';
import { attempt } from './result-of.ts';
import { runTrials } from './run-trials.ts';

const dead = vi.hoisted(() => {
  const error = new Error('The API server exited: bad token hunter2-secret');
  return { name: 'embedded', lease: () => Promise.reject(error), died: AbortSignal.abort(error), stop() {} };
});
vi.mock('../../world/clusters/start-cluster.ts', async (original) => ({
  ...(await original()),
  startCluster: async () => dead,
}));

test("the last words of a cluster that died do not give away the controller's secrets", async () => {
  const [planned] = await plan({ contracts: ['healthy'], platform: 'aws' });
  const trial = { ...planned, controllers: [{ ...planned.controllers[0], secrets: ['hunter2-secret'] }] };
  expect((await attempt(trial, dead, {}, 0)).message).toMatch(/^The cluster broke: .* bad token \[secret\]$/);
  await expect(runTrials([trial], {})).rejects.toThrow(/bad token \[secret\]$/);
});
