import { expect, test } from 'vitest';
import { scratch } from '../../dev/testing/scratch.ts';
import { answerOf, reproduce } from './reproduce.ts';

test("an incident is answered for each of the user's pools, by that pool's settings", async () => {
  const pools = { open: { min: 2 }, twin: { min: 2 }, shielded: { protected: true } };
  const contract = {
    apiVersion: 'scalesafe/v1',
    kind: 'Contract',
    name: 'fleet',
    summary: 'Ours.',
    role: 'autoscaler',
  };
  const fleet = scratch({ 'fleet.yaml': { ...contract, given: { pools }, steps: ['settle'] } })('fleet.yaml');
  const { incident, report } = await reproduce('autoscaler-5829', { fleet });
  const answers = Object.fromEntries(report.results.map((result) => [result.case, answerOf(incident, result)]));
  expect(answers).toEqual({ open: 'reproduced', shielded: 'not reproduced' });
  expect(incident.given.pools.workers.min).toBe(2);
  expect(report.results.find(({ rerun }) => rerun).rerun).toMatch(`scalesafe repro autoscaler-5829 --fleet ${fleet} `);
});
