import { expect, test } from 'vitest';
import { titleOf } from './contract/contract.ts';
import { selectContracts } from './contract/select-contracts.ts';
import { playWith } from './dev/testing/gallery/play-with.ts';
import { judge } from './judge/judge.ts';

const contractsIn = (...selectors) => selectContracts(selectors).entries.map(({ contract }) => contract);

/** The reference, except that each of its writes is answered with an error and never sent. It may log in and be elected. */
function lookOn(link, attachReference) {
  const isHarmless = async (request) =>
    request.method === 'GET' ||
    /\/(leases|token)\b/.test(request.url) ||
    /Action=Describe/.test(await request.clone().text());
  const readOnly = (send) => async (request) =>
    (await isHarmless(request)) ? send(request) : new Response('', { status: 500 });
  return attachReference({ ...link, cluster: readOnly(link.cluster), platform: readOnly(link.platform) });
}

const platformFor = ({ role, requires }) =>
  role === 'provisioner' ? 'karpenter' : requires.includes('operations') ? 'azure' : 'aws';

test.each(
  contractsIn('launch-once', 'throttled-restart', 'leader-change', 'demand-during-delete').map((contract) => [
    titleOf(contract),
    platformFor(contract),
  ]),
)('a controller that only looks on does not pass %s', async (title, platform) => {
  const { judgement } = await playWith(title, platform, lookOn);
  expect(['fail', 'inconclusive']).toContain(judgement.verdict);
});

// To run every contract so would be slow. This gives the controller its best case instead: every step is done, and
// nothing is expected of it.
test('no bundled contract, in any role, passes a controller that changes nothing', () => {
  function verdictOf(contract, acts) {
    const { role, steps } = contract;
    const byScenario = (type, fields = {}) => ({ actor: 'scenario', type, ...fields });
    const events = [
      byScenario('run.started'),
      ...steps.map(() => byScenario('step')),
      ...acts.map((act) => ({ actor: 'controller', role, pool: 'p', machine: 'a', ...act })),
      byScenario('run.settled'),
      byScenario('run.ended', { outcome: 'completed' }),
    ].map((event, index) => ({ seq: index + 1, time: index, ...event }));
    return judge({ header: { contract: { ...contract, expect: [] }, invariants: [] }, events } as never).verdict;
  }
  const read = { type: 'request', request: { names: ['pool.read', 'read'], status: 200 } };
  for (const contract of [...contractsIn(), ...contractsIn('incidents', 'findings')]) {
    const verdicts = [[read], [read, { type: 'machine.marked' }]].map((acts) => verdictOf(contract, acts));
    expect(verdicts, titleOf(contract)).toEqual(['inconclusive', 'pass']);
  }
});
