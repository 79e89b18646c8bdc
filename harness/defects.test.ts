import { describe, expect, test } from 'vitest';
import { titleOf } from './contract/contract.ts';
import { selectContracts } from './contract/select-contracts.ts';
import { run } from './index.ts';
import { listDefects } from './world/controllers/reference.ts';

const contracts = [[], ['incidents']].flatMap((names) =>
  selectContracts(names).entries.map(({ contract }) => contract),
);
const catchesOf = (contract) => contract.catches.filter(({ cases }) => cases?.includes(contract.case) ?? true);

describe('each contract is failed by each defect that it catches', () => {
  const claims = contracts.flatMap((contract) =>
    catchesOf(contract).flatMap(({ defect, platforms }) =>
      platforms.map((platform) => [titleOf(contract), defect, platform]),
    ),
  );

  test.each(claims)('%s with %s on %s', async (title, defect, platform) => {
    const { results } = await run({ contracts: [title], defect, platform });
    expect(results).toMatchObject([{ verdict: 'fail' }]);
  });

  test('every contract names a defect', () => {
    expect(contracts.filter(({ catches }) => catches.length === 0).map(({ name }) => name)).toEqual([]);
  });

  test('every defect is named by a contract', async () => {
    const named = contracts.flatMap(({ catches }) => catches.map(({ defect }) => defect));
    expect((await listDefects()).map(({ name }) => name).filter((name) => !named.includes(name))).toEqual([]);
  });
});

test.each([
  ['skip-if-marked', 'stalled-platform', 'rancher'],
  ['decrements-after-retries', 'lost-response[timeout]', 'aws'],
  ['recheck-then-write', 'late-launch', 'aws'],
])('the half-fix %s does pass %s', async (defect, contract, platform) => {
  const { results } = await run({ contracts: [contract], defect, platform });
  expect(results).toMatchObject([{ verdict: 'pass' }]);
});
