import { expect, test } from 'vitest';
import { givenSchema } from '../../../contract/given.ts';
import { toContract } from './to-contract.ts';

test("a schedule runs on a pool of the user's fleet, and its new pods tolerate that pool's taints", () => {
  const taints = [{ key: 'gpu', effect: 'NoSchedule' }];
  const fleet = givenSchema.parse({ pools: { empty: {}, gpu: { taints, machines: [{ count: 2, load: 'pinned' }] } } });
  const draft = { machines: ['idle'], min: 0, headroom: 0, strategy: 0, policy: 0, preserveMax: 0, protected: false };
  const { document } = toContract(
    { pools: [draft], entries: [{ name: 'demand', target: 0, amount: 0 }] },
    { role: 'autoscaler', features: [], cheapTime: true, fleet },
  );
  expect(document.given).toEqual({ pools: { gpu: fleet.pools.gpu } });
  expect(document.steps[0]).toEqual({ workload: { add: 1, for: 'gpu', tolerations: taints } });
});
