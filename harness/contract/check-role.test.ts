import { expect, test } from 'vitest';
import { INVARIANTS } from '../dev/testing/bundled-invariants.ts';
import { ROLES } from '../model/event.ts';
import { parseYaml } from '../system/files/read-yaml.ts';
import { describeFlaws } from './flaws/describe-flaws.ts';
import { whyInvariantMisfits } from './flaws/misfit.ts';
import { readContract } from './read-contract.ts';

function flawsOf({ role = 'provisioner', pool = '', step = 'settle', rest = '' }) {
  const text = `apiVersion: scalesafe/v1
kind: Contract
name: test/one
summary: A test.
role: ${role}
given: { pools: { workers: { machines: [{ name: idle }], ${pool} } } }
steps: [${step}]
${rest}`;
  const [source] = parseYaml(text, 'one.yaml');
  return describeFlaws(readContract(source)[0], source);
}

test.each([
  [{ pool: 'desired: 1' }, /one.yaml:6.*`desired` has no meaning here: a pool under a provisioner has limits/],
  [{ pool: 'maxSurge: 2' }, /`maxSurge` has no meaning/],
  [{ step: '{ scale: { pool: workers, by: 1 } }' }, /one.yaml:7.*`by` has no meaning.*Change `max`/],
  [{ step: '{ hold: { request: pool.lower, at: before } }' }, /no provisioner sends pool.lower/],
  [{ rest: 'alongside: autoscaler' }, /runs with no other role/],
  [{ role: 'autoscaler', pool: 'maxDisrupted: 1' }, /only a provisioner obeys it/],
  [{ role: 'autoscaler', step: '{ lag: { request: claim.read } }' }, /only a provisioner has claims/],
])('%o is refused', (contract, message) => {
  expect(() => flawsOf(contract)).toThrow(message);
});

test.each([
  ['provisioner', 'always: pools.workers.desired == 1', 'has no "desired" here'],
  ['provisioner', 'always: "pools.all(p, pools[p].surplus == 0)"', 'has no "surplus" here'],
  ['provisioner', 'on: pool.resized, never: event.after.desired > 1', 'pool.resized cannot happen here'],
  ['provisioner', 'never: machines.idle.outdated', 'no pool of this contract gets a new template'],
  ['autoscaler', 'finally: pools.workers.unclaimed == 0', 'only a provisioner has claims'],
])('under a %s, lint refuses %s', (role, expectation, message) => {
  expect(flawsOf({ role, rest: `expect: [{ ${expectation}, because: So. }]` }).join()).toContain(message);
});

test('a limit can be changed, and claims can be read', () => {
  const rest = `expect: [{ on: claim.deleting, never: "claim.machine == 'idle' && pool.unclaimed > 0", because: So. }]`;
  expect(flawsOf({ pool: 'min: 1, maxDisrupted: 1', step: '{ scale: { pool: workers, max: 3 } }', rest })).toEqual([]);
});

test.each(ROLES)('no bundled invariant reads a field that the role %s lacks', (role) => {
  expect(INVARIANTS.flatMap((invariant) => whyInvariantMisfits(invariant, { role }) ?? [])).toEqual([]);
});
