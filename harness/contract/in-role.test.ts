import { expect, test } from 'vitest';
import { parseYaml } from '../system/files/read-yaml.ts';
import { readContract } from './read-contract.ts';

const TWO_ROLES = `apiVersion: scalesafe/v1
kind: Contract
name: test/one
summary: A machine goes.
requires: [targeted-delete]
roles:
  autoscaler: {}
  machine-controller:
    requires: [machine-lifecycle]
    steps:
      - machine: { mark: idle }
given:
  pools:
    workers: { machines: [{ name: idle }] }
steps:
  - advance: 1m
`;

const read = (text) => readContract(parseYaml(text, 'one.yaml')[0]);

test("each role gets a case, with its own features and steps ahead of the contract's", () => {
  expect(read(TWO_ROLES)).toMatchObject([
    { role: 'autoscaler', case: 'autoscaler', requires: ['targeted-delete'], steps: [{ advance: '1m' }, 'settle'] },
    {
      role: 'machine-controller',
      case: 'machine-controller',
      requires: ['machine-lifecycle', 'targeted-delete'],
      steps: [{ machine: { mark: 'idle' } }, { advance: '1m' }, 'settle'],
    },
  ]);
});

test('each case runs in each role, and a caught case keeps its meaning', () => {
  const catches = 'autoscaler: { catches: [{ defect: skips-drain, platforms: [aws], cases: [b] }] }';
  const contracts = read(`${TWO_ROLES.replace('autoscaler: {}', catches)}cases: { a: {}, b: {} }\n`);
  expect(contracts.map((contract) => [contract.case, contract.catches[0]?.cases])).toEqual([
    ['autoscaler-a', ['autoscaler-b']],
    ['autoscaler-b', ['autoscaler-b']],
    ['machine-controller-a', undefined],
    ['machine-controller-b', undefined],
  ]);
});

test.each([
  ['mark: idle', 'mark: idel', /^one.yaml:11: there is no machine "idel"/],
  ['advance: 1m', 'clear: none', /^one.yaml:16: there is no fault "none"/],
  ['[machine-lifecycle]', '[machine-lifecycel]', /^one.yaml:9: .*Did you mean "machine-lifecycle"/],
  ['autoscaler: {}', 'autoscalr: {}', /^one.yaml:7: .*"autoscalr".*Did you mean "autoscaler"/],
  ['roles:', 'role: autoscaler\nroles:', /^one.yaml:6: give `role` or `roles`, not both/],
  [/roles:.*given:/s, 'roles: {}\ngiven:', /^one.yaml:6: .*add a role/],
])('replacing %s with %s is reported on its own line', (right, wrong, message) => {
  expect(() => read(TWO_ROLES.replace(right, wrong))).toThrow(message);
});
