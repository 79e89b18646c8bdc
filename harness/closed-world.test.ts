import { expect, test } from 'vitest';
import { AUTO_SCALING_ACTIONS } from '../fakes/aws/auto-scaling/actions.ts';
import { EC2_ACTIONS } from '../fakes/aws/ec2/actions.ts';
import { contract } from './dev/testing/documents.ts';
import { connect } from './dev/testing/gallery/clients.ts';
import { everyAwsWrite, everyWrite } from './dev/testing/gallery/every-write.ts';
import { playWith } from './dev/testing/gallery/play-with.ts';
import { scratch } from './dev/testing/scratch.ts';
import { changesFleet } from './model/event.ts';

const HARMLESS = /^(create|update|patch|delete) (events|leases|configmaps|endpoints)$|^deletecollection events$/;
/** Any server refuses these, so there is no consequence to play. */
const INVALID = [400, 409, 422];

/**
 * Sends each write that `writesOf` yields, in the controller's name, and sorts them by what came of them. A write is
 * `stored` if it was accepted, was not named, is not harmless, and changed nothing in the fleet.
 */
async function walk(role, platform, writesOf) {
  const events = [];
  const walked = new AbortController();
  const fates = { named: [], harmless: [], played: [], invalid: [], stored: [] };
  function fateOf(title, code, effects) {
    // A write is noted only once, even if it is sent again in another version of its API.
    if (fates.named.includes(title) || effects.some(({ after }) => after?.unmodelled === 'scaling')) return 'named';
    if (HARMLESS.test(title)) return 'harmless';
    if (effects.some((event) => event.role === role && changesFleet(event))) return 'played';
    // Deleting a collection a second time finds nothing left to delete.
    if (title.startsWith('deletecollection') && fates.played.includes(title)) return 'played';
    return INVALID.includes(code) ? 'invalid' : 'stored';
  }
  async function sendAll(link) {
    for await (const [title, send] of writesOf(await connect(link, platform))) {
      const start = events.length;
      const { code } = await send();
      fates[fateOf(title, code, events.slice(start))].push(title);
    }
    walked.abort();
  }
  const attach = async (link, attachReference) => ({ ...(await attachReference(link)), start: () => sendAll(link) });
  const given = { pools: { workers: { min: 0, max: 20, machines: [{ count: 8, load: 'movable' }] } } };
  const file = scratch({ 'walk.yaml': contract({ role, given }) })('walk.yaml');
  const { judgement } = await playWith(file, platform, attach, {
    onEvent: (event) => events.push(event),
    signal: walked.signal,
  });
  expect(walked.signal.aborted, judgement.message).toBe(true);
  return fates;
}

const each = (verbs, ...resources) =>
  verbs.split(' ').flatMap((verb) => resources.map((resource) => `${verb} ${resource}`));
const DELETE = 'delete deletecollection';
const UPDATE = 'update patch';

test('of all the writes to built-in resources, those that end pods and Nodes are played, and the rest named or harmless', async () => {
  const { played, stored, named } = await walk('autoscaler', 'aws', (run) =>
    everyWrite(run.cluster, run.namespaceOf.cluster),
  );
  expect(played.sort()).toEqual(['create pods/eviction', ...each(DELETE, 'pods', 'nodes')].sort());
  expect(stored).toEqual([]);
  expect(named).toEqual(expect.arrayContaining(['delete namespaces', 'patch pods/status', 'deletecollection leases']));
});

/** A machine controller alone reads these, so storing them is their whole consequence. */
const RECONCILED = each(
  UPDATE,
  'machines',
  'machines/status',
  'machinesets',
  'machinesets/status',
  'machinedeployments/status',
);
const MEMBERS = each(`create ${DELETE}`, 'machines', 'machinesets');

test.each([
  ['autoscaler', 'rancher', each(DELETE, 'machines'), []],
  ['autoscaler', 'cluster-api', [...each(DELETE, 'machines'), ...each(UPDATE, 'machinedeployments/scale')], []],
  ['autoscaler', 'gardener', each(DELETE, 'machines'), []],
  ['machine-controller', 'gardener', MEMBERS, RECONCILED],
  // The provider launches a FakeMachine's server only once a Machine refers to it.
  [
    'machine-controller',
    'cluster-api',
    [...MEMBERS, ...each(UPDATE, 'machinesets/scale'), ...each(DELETE, 'fakemachines')],
    [...RECONCILED, ...each(UPDATE, 'clusters/status', 'fakemachines'), 'create fakemachines'],
  ],
])("every write by the %s to %s's own resources is played or named", async (role, platform, played, stored) => {
  // Rancher's API is a server of its own, so its built-in resources are walked too.
  const own = platform === 'rancher' ? /^(?!infrastructure)/ : /^(?!infrastructure).*x-k8s\.io|sapcloud\.io/;
  // Deleting the infrastructure removes every machine, so it gets a fleet of its own.
  const walks = [];
  for (const groups of platform === 'gardener' ? [own] : [own, /^infrastructure/])
    walks.push(await walk(role, platform, (run) => everyWrite(run.platformApi, run.namespaceOf.platformApi, groups)));
  expect(new Set(walks.flatMap((fates) => fates.played))).toEqual(new Set(played));
  expect(new Set(walks.flatMap((fates) => fates.stored))).toEqual(new Set(stored));
  expect(walks.flatMap((fates) => fates.named)).not.toEqual([]);
});

test("every write by a provisioner to Karpenter's resources is played or named, but for its own records", async () => {
  const fates = await walk('provisioner', 'karpenter', (run) =>
    everyWrite(run.cluster, run.namespaceOf.cluster, /karpenter/),
  );
  expect(new Set(fates.played)).toEqual(new Set(each(`create ${DELETE}`, 'nodeclaims')));
  expect(new Set(fates.stored)).toEqual(
    new Set(each(UPDATE, 'nodeclaims', 'nodeclaims/status', 'nodepools/status', 'ec2nodeclasses/status')),
  );
  expect(fates.named).toEqual(
    expect.arrayContaining(each(`create ${UPDATE} ${DELETE}`, 'nodepools', 'ec2nodeclasses')),
  );
});

test("every action of AWS that writes is played or named, but for the controller's own tags", async () => {
  const fates = await walk('autoscaler', 'aws', everyAwsWrite);
  const served = [...AUTO_SCALING_ACTIONS.keys(), ...[...EC2_ACTIONS.keys()].map((action) => `ec2:${action}`)];
  const walked = Object.values(fates).flat();
  expect(served.filter((action) => !action.includes('Describe') && !walked.includes(action))).toEqual([]);
  expect(fates.stored).toEqual(['CreateOrUpdateTags', 'DeleteTags', 'ec2:CreateTags', 'ec2:DeleteTags']);
  // No instance is waiting at a hook here.
  expect(fates.invalid).toEqual(['RecordLifecycleActionHeartbeat', 'CompleteLifecycleAction']);
});
