import { chmodSync, symlinkSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { stringify } from 'yaml';
import { contract } from '../dev/testing/documents.ts';
import { scratch } from '../dev/testing/scratch.ts';
import { UsageError } from '../model/usage-error.ts';
import { filesAt, selectContracts } from './select-contracts.ts';

const named = (name, changes = {}) => contract({ name: `test/${name}`, ...changes });
const namesIn = (...selectors) => selectContracts(selectors).entries.map(({ contract }) => contract.name);

function workIn(files) {
  const [at, before] = [scratch(files), process.cwd()];
  process.chdir(at());
  onTestFinished(() => process.chdir(before));
}

test('links to files and folders are followed, and a loop or a second way to a file adds nothing', () => {
  workIn({ 'mine/a.yaml': named('a'), 'shared/b.yaml': named('b'), 'c.yaml': named('c') });
  symlinkSync('../shared', 'mine/linked');
  symlinkSync('../c.yaml', 'mine/c.yaml');
  symlinkSync('a.yaml', 'mine/twin.yaml');
  symlinkSync('../mine', 'shared/back');
  symlinkSync('nobody@host.1', 'mine/.#a.yaml');
  expect(selectContracts(['mine']).warnings).toEqual([]);
  expect(namesIn('mine', 'shared')).toEqual(['test/a', 'test/c', 'test/b']);
});

test('a link named .yaml selects its target, whatever that is called', () => {
  workIn({ 'mine/a.tmpl': named('a') });
  symlinkSync('a.tmpl', 'mine/a.yaml');
  expect(selectContracts(['mine'])).toMatchObject({ entries: [{ contract: { name: 'test/a' } }], warnings: [] });
});

test.each([
  ['../gone', /mine\/link: this links to \.\.\/gone, which does not exist/],
  ['link', /mine\/link: this link leads back to itself/],
])('a link to %s is an error, in a folder or by name', (target, message) => {
  workIn({ 'mine/a.yaml': named('a') });
  symlinkSync(target, 'mine/link');
  for (const selector of ['mine', 'mine/link']) expect(() => namesIn(selector)).toThrow(message);
});

test('an unreadable folder is bad input', () => {
  workIn({ 'mine/a.yaml': named('a'), 'mine/locked/b.yaml': named('b') });
  chmodSync('.', 0o755);
  chmodSync('mine/locked', 0);
  // Permissions do not bind root, so root takes another identity for a moment.
  const isRoot = process.geteuid() === 0;
  if (isRoot) process.seteuid(65534);
  try {
    expect(() => filesAt('mine')).toThrow(
      new UsageError('mine/locked: this cannot be read (EACCES). Check its permissions, and those of its folder.'),
    );
  } finally {
    if (isRoot) process.seteuid(0);
    chmodSync('mine/locked', 0o755);
  }
});

test.each(['b.yam', 'b.ymal', 'b.yaml.txt', 'b', 'b.json'])('a contract in %s is an error', (name) => {
  workIn({
    'mine/a.yaml': named('a'),
    [`mine/${name}`]: name.endsWith('json') ? JSON.stringify(named('b')) : named('b'),
  });
  expect(() => namesIn('mine')).toThrow(`mine/${name}: this holds a contract or an invariant, but is not named .yaml`);
});

test.each(['.old/b.yaml', '.b.yaml', 'b.yaml.disabled'])('a contract in %s is left out with a warning', (name) => {
  const others = { 'mine/.github/ci.yml': 'on: push', 'mine/README.md': stringify(named('quoted')) };
  workIn({ 'mine/a.yaml': named('a'), [`mine/${name}`]: named('b'), ...others });
  expect(selectContracts(['mine']).warnings).toEqual([expect.stringContaining(`mine/${name} was left out`)]);
  expect(selectContracts(['mine', `mine/${name}`]).warnings).toEqual([]);
});

test('a name that is both bundled and local is refused, and each can be asked for', () => {
  workIn({ 'incidents/a.yaml': named('a'), 'healthy/b.yaml': named('b'), 'safe-drain/notes.txt': 'Not contracts.' });
  expect(() => namesIn('incidents')).toThrow('Write ./incidents for yours, or bundled:incidents for the bundled one');
  expect(namesIn('./incidents')).toEqual(['test/a']);
  expect(namesIn('bundled:mcm-802')).toEqual(['mcm-802']);
  expect(namesIn('safe-drain')[0]).toMatch(/^safe-drain\//);
  expect(selectContracts(['healthy']).warnings).toEqual([expect.stringContaining('bundled:healthy')]);
});

test('a file of several documents can be narrowed to one document, or to one case', () => {
  workIn({
    'two.yaml': [named('a'), named('b', { cases: { x: {}, y: {} } })].map((one) => stringify(one)).join('---\n'),
  });
  expect(namesIn('two.yaml#test/a')).toEqual(['test/a']);
  expect(namesIn('two.yaml[y]')).toEqual(['test/b']);
  expect(() => namesIn('two.yaml#test/c')).toThrow('There is no contract or invariant "test/c"');
  expect(() => namesIn('two.yaml[z]')).toThrow('has no case "z"');
});

test.each([
  ['desired', { given: { pools: { workers: { max: 1e6, desired: 1e6, machines: [{ name: 'a' }] } } } }],
  ['min', { given: { pools: { workers: { min: 1e6, max: 1e6, machines: [{ name: 'a' }] } } } }],
  ['scale', { steps: [{ scale: { pool: 'workers', to: 1e6 } }] }],
  ['rollout', { steps: [{ rollout: { pool: 'workers', by: 1e6 } }] }],
  ['steps that add up', { steps: [1, 2].map(() => ({ scale: { pool: 'workers', by: 15_000 } })) }],
  ['patch', { steps: [{ patch: { pool: 'workers', merge: { spec: { replicas: 1e6 } } } }] }],
  ['workload', { steps: Array.from({ length: 21 }, () => ({ workload: { add: 10_000 } })) }],
])('the limit on the fleet holds for %s', (_, changes) => {
  workIn({ 'c.yaml': contract(changes) });
  expect(() => namesIn('c.yaml')).toThrow(/^c\.yaml:\d+: this fleet has \d+ \w+, and the limit is/);
});
