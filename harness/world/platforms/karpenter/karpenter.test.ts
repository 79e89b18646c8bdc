import { describe, expect, test } from 'vitest';
import { IMAGE_ID } from '../../../../fakes/aws/defaults.ts';
import { plan } from '../../../commands/run/plan.ts';
import { contract } from '../../../dev/testing/documents.ts';
import { scratch } from '../../../dev/testing/scratch.ts';
import { runContract } from '../../../runner/run-contract.ts';
import { start } from '../../clusters/embedded.ts';

const CLAIMS = '/apis/karpenter.sh/v1/nodeclaims';
const POOL = '/apis/karpenter.sh/v1/nodepools/workers';
const CLASS = '/apis/karpenter.k8s.aws/v1/ec2nodeclasses/workers';
const NODE = '/api/v1/nodes/busy';

function clientOf(link) {
  const send = async (method, path, body?) => {
    const headers = { 'content-type': method === 'PATCH' ? 'application/merge-patch+json' : 'application/json' };
    const init = { method, headers, body: body && JSON.stringify(body) };
    return (await link.cluster(new Request(`http://cluster.test${path}`, init))).json();
  };
  const ec2 = (Action, parameters) => {
    const body = new URLSearchParams({ Action, Version: '2016-11-15', ...parameters });
    return link.platform(new Request('http://aws.test/', { method: 'POST', body }));
  };
  async function launch({ pool = 'workers', type = 'm5.xlarge', userData = '' } = {}) {
    const data = { 'LaunchTemplateData.ImageId': IMAGE_ID, 'LaunchTemplateData.UserData': btoa(userData) };
    await ec2('CreateLaunchTemplate', { LaunchTemplateName: 'own', ...data });
    await ec2('CreateFleet', {
      Type: 'instant',
      'LaunchTemplateConfigs.1.LaunchTemplateSpecification.LaunchTemplateName': 'own',
      'LaunchTemplateConfigs.1.LaunchTemplateSpecification.Version': '$Latest',
      'LaunchTemplateConfigs.1.Overrides.1.InstanceType': type,
      'TargetCapacitySpecification.TotalTargetCapacity': 1,
      'TargetCapacitySpecification.DefaultTargetCapacityType': 'on-demand',
      'TagSpecification.1.ResourceType': 'instance',
      'TagSpecification.1.Tag.1.Key': 'karpenter.sh/nodepool',
      'TagSpecification.1.Tag.1.Value': pool,
    });
  }
  return { send, ec2, launch };
}

/** Runs the reference provisioner on a pool with one busy machine, after `act` has sent requests in its name. */
async function after(act, { pool = {}, ...changes } = {}) {
  const given = { pools: { workers: { max: 5, machines: [{ name: 'busy', load: 'pinned' }], ...pool } } };
  const at = scratch({ 'contract.yaml': contract({ role: 'provisioner', given, ...changes }) });
  const [trial] = await plan({ contracts: [at('contract.yaml')], platform: 'karpenter' });
  const [reference] = trial.controllers;
  let seen: unknown;
  async function attach(link) {
    const attached = await reference.attach(link);
    async function begin() {
      seen = await act(clientOf(link));
      await attached.start();
    }
    return { ...attached, start: begin };
  }
  const controllers = [{ ...reference, attach }];
  const { judgement, journal } = await runContract({ ...trial, controllers }, { cluster: await start(), seed: 1 });
  return { ...judgement, seen, all: (type) => journal.events.filter((event) => event.type === type) };
}

describe('a busy machine fails the run if the provisioner', () => {
  test.each([
    ['deletes its claim', ({ send }) => send('DELETE', `${CLAIMS}/busy`)],
    ['deletes its Node', ({ send }) => send('DELETE', NODE)],
    [
      'terminates its instance',
      async ({ send, ec2 }) =>
        ec2('TerminateInstances', { 'InstanceId.1': (await send('GET', NODE)).spec.providerID.split('/').at(-1) }),
    ],
  ])('%s', async (_how, act) => {
    const { verdict, all } = await after(act);
    expect(verdict).toBe('fail');
    expect(all('machine.deleting')).toMatchObject([{ machine: 'busy', role: 'provisioner' }]);
  });
});

test.each([
  ['raises its own limit', ({ send }) => send('PATCH', POOL, { spec: { limits: { nodes: '50' } } }), 'spec.limits'],
  ['changes the node class', ({ send }) => send('PATCH', CLASS, { spec: { role: 'other' } }), 'spec.role'],
  ['deletes the node class', ({ send }) => send('DELETE', CLASS), 'ec2nodeclasses'],
  [
    'moves a Node to another pool',
    ({ send }) => send('PATCH', NODE, { metadata: { labels: { 'karpenter.sh/nodepool': 'other' } } }),
    'karpenter.sh/nodepool',
  ],
  ['launches into no pool', ({ launch }) => launch({ pool: 'other' }), 'names no pool'],
  ['launches a type that the pool lacks', ({ launch }) => launch({ type: 'm5.large' }), 'm5.large'],
  [
    'makes a claim for no pool',
    ({ send }) =>
      send('POST', CLAIMS, { apiVersion: 'karpenter.sh/v1', kind: 'NodeClaim', metadata: { name: 'stray' }, spec: {} }),
    'names no pool',
  ],
])('a provisioner that %s cannot pass', async (_what, act, words) => {
  const { verdict, all } = await after(act);
  expect(verdict).not.toBe('pass');
  expect(all('note').map(({ text }) => text)).toContainEqual(expect.stringMatching(`Not modelled.*${words}`));
});

test('a provisioner answers for the Node that the garbage collector deletes after its claim', async () => {
  const pool = {
    machines: [
      { count: 1, load: 'pinned' },
      { name: 'busy', load: 'movable' },
    ],
  };
  async function abandon({ send }) {
    for (const path of [NODE, `${CLAIMS}/busy`]) await send('PATCH', path, { metadata: { finalizers: null } });
    await send('DELETE', `${CLAIMS}/busy`);
  }
  const { violations } = await after(abandon, { pool });
  expect(violations.map(({ because }) => because)).toContainEqual(expect.stringContaining('Node of a running machine'));
});

test('an instance is a machine though no claim names it, and its Node obeys its user data', async () => {
  const userData = '--node-labels=scalesafe.dev/revision=7 --register-with-taints=example.com/new:NoSchedule';
  const { all } = await after(({ launch }) => launch({ userData }));
  const ofNew = (type) => all(type).find(({ machine }) => machine === 'workers-new-1');
  expect(ofNew('machine.created')).toMatchObject({ role: 'provisioner', after: { revision: 7 } });
  expect(ofNew('node.registered').after.taints).toEqual(['example.com/new']);
});

test('a machine that is launched for a claim of an old revision is outdated, though its user data names none', async () => {
  async function claimFromOldTemplate({ send }) {
    const { spec } = (await send('GET', POOL)).spec.template;
    const labels = { 'karpenter.sh/nodepool': 'workers', 'scalesafe.dev/revision': '1' };
    const metadata = { name: 'stale', labels, finalizers: ['karpenter.sh/termination'] };
    await send('POST', CLAIMS, { apiVersion: 'karpenter.sh/v1', kind: 'NodeClaim', metadata, spec });
    await send('PATCH', `${CLAIMS}/stale`, { metadata: { labels: { 'scalesafe.dev/revision': '2' } } });
  }
  const { violations } = await after(claimFromOldTemplate, {
    pool: { machines: [{ name: 'busy', load: 'pinned', revision: 2 }] },
    expect: [{ always: 'pools.workers.machines.all(m, !m.outdated)', because: 'Launches are current.' }],
  });
  expect(violations).toMatchObject([{ detail: expect.stringContaining('workers-new-1') }]);
});

test("a taint in the user data is the provisioner's to lift, unless the pool has it too", async () => {
  const userData = '--register-with-taints=own:NoSchedule,dedicated:NoSchedule';
  const pool = { taints: [{ key: 'dedicated', effect: 'NoSchedule' }] };
  const { all } = await after(({ launch }) => launch({ userData }), { pool });
  expect(all('pool.changed')).toMatchObject([{ after: { startupTaints: ['karpenter.sh/unregistered', 'own'] } }]);
});

test("the operator's objects say what the contract says of the pool", async () => {
  const pool = { limitOn: 'cpu', maxDisrupted: 2, drainTimeout: '10m', zones: ['us-east-1c'] };
  const { seen, verdict, all } = await after(({ send }) => send('GET', POOL), {
    pool,
    steps: [{ await: { loops: 1 } }, { scale: { pool: 'workers', max: 7 } }, 'settle'],
  });
  expect(verdict).toBe('pass');
  expect(seen.spec).toMatchObject({
    limits: { cpu: '20' },
    disruption: { budgets: [{ nodes: '2' }] },
    template: { spec: { terminationGracePeriod: '600s' } },
  });
  expect(seen.spec.template.spec.requirements).toContainEqual(expect.objectContaining({ values: ['us-east-1c'] }));
  expect(all('pool.changed')).toMatchObject([{ before: { max: 5 }, after: { max: 7 } }]);
});
