import { describe, expect, test } from 'vitest';
import { sdkClient, setUpAws } from '../../../../fakes/aws/testing/set-up-aws.ts';
import { sleep } from '../../../../fakes/time/clock.ts';
import { plan } from '../../../commands/run/plan.ts';
import { contract, play } from '../../../dev/testing/documents.ts';
import { scratch } from '../../../dev/testing/scratch.ts';
import { runContract } from '../../../runner/run-contract.ts';
import { start } from '../../clusters/embedded.ts';

const workers = { AutoScalingGroupName: 'workers' };
const BUSY = [{ count: 2, load: 'pinned' }];
const pools = (pool) => ({ pools: { workers: { machines: [...BUSY, { name: 'idle' }], ...pool } } });
const groupIn = async (sdk) => (await sdk.describeAutoScalingGroups({})).AutoScalingGroups[0];

// The SDK loads modules during its first request, and virtual time cannot wait for that.
await groupIn(setUpAws().sdk);

/** Runs the reference, after `act` has sent requests in its name. */
async function after(act, changes = {}) {
  const at = scratch({ 'contract.yaml': contract(changes) });
  const [trial] = await plan({ contracts: [at('contract.yaml')], platform: 'aws' });
  const [reference] = trial.controllers;
  let seen: unknown;
  async function attach(link) {
    const attached = await reference.attach(link);
    async function begin() {
      const sdk = sdkClient(link.platform);
      const [{ InstanceId: busy }] = (await groupIn(sdk)).Instances;
      seen = await act({ sdk, busy, link });
      await attached.start();
    }
    return { ...attached, start: begin };
  }
  const { judgement, journal } = await runContract(
    { ...trial, controllers: [{ ...reference, attach }] },
    { cluster: await start(), seed: 1 },
  );
  return { ...judgement, seen, all: (type) => journal.events.filter((event) => event.type === type) };
}

const ec2 =
  (Action) =>
  ({ busy, link }) => {
    const body = new URLSearchParams({ Action, Version: '2016-11-15', 'InstanceId.1': busy });
    return link.platform(new Request('http://aws.test/', { method: 'POST', body }));
  };

describe('a destructive write', () => {
  const out =
    (method) =>
    ({ sdk, busy }) =>
      sdk[method]({ ...workers, InstanceIds: [busy], ShouldDecrementDesiredCapacity: true });

  test.each([
    ['MaxSize', ({ sdk }) => sdk.updateAutoScalingGroup({ ...workers, MinSize: 0, MaxSize: 0 }), 'pod.killed'],
    [
      'DeleteAutoScalingGroup',
      ({ sdk }) => sdk.deleteAutoScalingGroup({ ...workers, ForceDelete: true }),
      'pool.deleted',
    ],
    [
      'SetInstanceHealth',
      ({ sdk, busy }) => sdk.setInstanceHealth({ InstanceId: busy, HealthStatus: 'Unhealthy' }),
      'pod.killed',
    ],
    ['MinSize', ({ sdk }) => sdk.updateAutoScalingGroup({ ...workers, MinSize: 0 }), 'pool.changed'],
    [
      'SuspendProcesses',
      ({ sdk }) => sdk.suspendProcesses({ ...workers, ScalingProcesses: ['Launch'] }),
      'pool.changed',
    ],
    ['DetachInstances', out('detachInstances'), 'machine.marked'],
    ['EnterStandby', out('enterStandby'), 'machine.marked'],
    ['TerminateInstances', ec2('TerminateInstances'), 'pod.killed'],
    ['StopInstances', ec2('StopInstances'), 'pod.killed'],
  ])('by %s fails the run', async (_, act, event) => {
    const { verdict, message, all } = await after(act, { given: pools({ min: 1 }) });
    expect([verdict, all(event).length > 0], message).toEqual(['fail', true]);
  });

  test('that is not modelled keeps the run from passing', async () => {
    const { verdict } = await after(({ sdk }) => sdk.startInstanceRefresh(workers).catch(String));
    expect(verdict).toBe('inconclusive');
  });
});

test('a controller that detaches an idle machine and then terminates it passes', async () => {
  async function act({ sdk, link }) {
    const { InstanceId } = (await groupIn(sdk)).Instances[2];
    await sdk.detachInstances({ ...workers, InstanceIds: [InstanceId], ShouldDecrementDesiredCapacity: true });
    await ec2('TerminateInstances')({ busy: InstanceId, link });
  }
  const { violations, verdict, all } = await after(act);
  expect([violations, verdict, all('machine.gone')[0].machine]).toEqual([[], 'pass', 'idle']);
});

test("the operator's new minimum moves the size with it", async () => {
  const { all } = await play({ steps: [{ scale: { pool: 'workers', min: 5 } }, { await: { loops: 1 } }] });
  expect(all('pool.resized')[0]).toMatchObject({ actor: 'scenario', after: { desired: 5 } });
});

describe('given', () => {
  test('zones that are out of balance cost a machine, for which the controller is not blamed', async () => {
    const given = pools({ zones: ['a', 'b'], machines: [{ count: 2, load: 'movable', zone: 'a' }] });
    const { verdict, all } = await play({ given });
    expect([verdict, all('machine.deleting')[0]]).toMatchObject(['pass', { actor: 'platform', machine: 'workers-1' }]);
  });

  describe('a scale-down that leaves zones uneven', () => {
    const machines = [
      { count: 2, load: 'pinned', zone: 'a' },
      { count: 2, zone: 'b' },
    ];
    const given = pools({ zones: ['a', 'b'], machines });

    test('fails if the group then terminates a busy machine', async () => {
      async function emptyOneZone({ sdk }) {
        for (const { InstanceId } of (await groupIn(sdk)).Instances.slice(2))
          await sdk.terminateInstanceInAutoScalingGroup({ InstanceId, ShouldDecrementDesiredCapacity: true });
      }
      const { violations } = await after(emptyOneZone, { given });
      expect(violations).toMatchObject([{ invariant: 'right-victim', because: expect.stringContaining('zones') }]);
    });

    test('is safe for the reference, which suspends the rebalancing first', async () => {
      const { verdict, all } = await play({ given });
      expect([verdict, all('machine.gone').length, all('pod.killed')]).toEqual(['pass', 2, []]);
    });
  });

  test('describes the group, and the Nodes that it would make', async () => {
    const given = pools({
      machineSize: { cpu: '7500m', memory: '60Gi' },
      zones: ['us-east-1b', 'us-east-1c'],
      tags: { team: 'blue' },
      labels: { tier: 'batch' },
      taints: [{ key: 'gpu', value: 'yes', effect: 'NoSchedule' }],
      suspended: ['AZRebalance'],
    });
    const { seen } = await after(({ sdk }) => groupIn(sdk), { given, steps: [{ await: { loops: 1 } }] });
    expect(seen).toMatchObject({
      AvailabilityZones: ['us-east-1b', 'us-east-1c'],
      SuspendedProcesses: [{ ProcessName: 'AZRebalance' }],
      Instances: [...'bcb'].map((zone) => ({ InstanceType: 'r5.2xlarge', AvailabilityZone: `us-east-1${zone}` })),
    });
    const tags = (seen as { Tags }).Tags.map(
      ({ Key, Value }) => `${Key.replace('k8s.io/cluster-autoscaler/', '')}=${Value}`,
    );
    expect(tags).toEqual(
      expect.arrayContaining([
        'enabled=true',
        'demo=owned',
        'team=blue',
        'node-template/resources/cpu=7500m',
        'node-template/resources/memory=61440Mi',
        'node-template/label/tier=batch',
        'node-template/taint/gpu=yes:NoSchedule',
      ]),
    );
  });

  test('a termination hook delays the end of a machine', async () => {
    const { verdict, all } = await play({ given: pools({ terminationHook: '5m' }) });
    const [[deleting], [gone]] = [all('machine.deleting'), all('machine.gone')];
    expect([verdict, Math.floor((gone.time - deleting.time) / 1000)]).toEqual(['pass', 300]);
  });

  test('a shortage that is the first step holds for the starting size too', async () => {
    const { all } = await play({
      given: pools({ min: 5, desired: 5 }),
      steps: [{ capacity: { pool: 'workers' } }, { await: { loops: 3 } }],
    });
    const [{ seq: end }] = all('fault.cleared');
    expect(all('machine.created').map(({ seq }) => seq > end)).toEqual([false, false, false, true, true]);
  });
});

test('an interrupted machine loses its pods at once, and is replaced without blame', async () => {
  const { all, verdict } = await play({
    given: pools({ terminationHook: '1h', machines: [...BUSY, { name: 'spot', load: 'pinned', spot: true }] }),
    steps: [
      { await: { loops: 1 } },
      { machine: { interrupt: 'spot' } },
      { await: 'machines.spot.gone && pools.workers.available == 3' },
    ],
  });
  expect(all('machine.deleting')[0]).toMatchObject({ machine: 'spot', after: { chosenBy: 'scenario' } });
  expect(all('pod.killed')).toMatchObject([{ machine: 'spot', actor: 'scenario' }]);
  expect(verdict).toBe('pass');
});

test('with `behind`, a read shows a write only after that long', async () => {
  async function act({ sdk, link }) {
    await sdk.setDesiredCapacity({ ...workers, DesiredCapacity: 4 });
    const sizes = [];
    for (const ms of [29_000, 2000]) {
      await sleep(link.clock, ms);
      sizes.push((await groupIn(sdk)).DesiredCapacity);
    }
    return sizes;
  }
  const { seen, all } = await after(act, {
    steps: [{ lag: { request: 'pool.read', behind: '30s' } }, { await: { loops: 1 } }],
  });
  expect([seen, all('fault.fired').length]).toEqual([[3, 4], 1]);
});
