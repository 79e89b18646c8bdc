import { expect, test } from 'vitest';
import { BUILT_IN_PLATFORMS } from '../../world/platforms/built-in.ts';
import { subjectsOf } from '../run/subjects.ts';
import { bundledSuite } from './bundled-suite.ts';
import { describeSubject } from './describe-subject.ts';
import { membershipOf } from './profile.ts';
import { profileName } from './report.ts';
import { rulesOf } from './suite.ts';

const suite = await bundledSuite();
const rules = rulesOf(suite, {});

test('every role of every built-in platform has a profile', async () => {
  const platforms = await Promise.all(Object.values(BUILT_IN_PLATFORMS).map((load) => load()));
  const names = platforms.flatMap(({ name, roles }) => roles.map((role) => profileName(role, name)));
  expect(Object.keys(suite.profiles).sort()).toEqual(names.sort());
});

test.each([
  ['karpenter', 'launch-once/crash-after-create', 'core'],
  ['karpenter', 'safe-drain/spares-protected', 'core'],
  ['aws', 'launch-once/healthy-launch', 'core'],
  ['aws', 'idempotent-delete/throttled-restart', 'core'],
  ['azure', 'idempotent-delete/delete-fails-later', 'core'],
  ['aws', 'idempotent-delete/delete-fails-later', 'unsupported'],
  // Only a controller that elects a leader can be asked, so it is no part of what every one must pass.
  ['aws', 'idempotent-delete/leader-change', 'extended'],
])('on %s, %s is %s', async (platform, contract, part) => {
  const [running] = await subjectsOf({ platform });
  const parts = membershipOf(suite, rules, await describeSubject(running, rules, undefined, (data) => data));
  const holders = Object.entries(parts).filter(([, titles]) => titles.some((title) => title.startsWith(contract)));
  expect(holders.map(([name]) => name)).toEqual([part]);
});
