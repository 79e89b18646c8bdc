import { describe, expect, it } from 'vitest';
import { setUpAws } from '../testing/set-up-aws.ts';

const workers = { AutoScalingGroupName: 'workers' };
const groupIn = async (sdk) => (await sdk.describeAutoScalingGroups({})).AutoScalingGroups[0];
const statesIn = async (sdk) => (await groupIn(sdk)).Instances.map(({ LifecycleState }) => LifecycleState);

describe('DeleteAutoScalingGroup', () => {
  it('needs force while there are instances, and then lists the group until they have gone', async () => {
    const { sdk, settle, cloud } = setUpAws({ traits: { hookTimeoutMs: 60_000 } });
    await expect(sdk.deleteAutoScalingGroup(workers)).rejects.toMatchObject({ name: 'ResourceInUseFault' });
    await sdk.deleteAutoScalingGroup({ ...workers, ForceDelete: true });
    expect(await groupIn(sdk)).toMatchObject({ Status: 'Delete in progress', DesiredCapacity: 0 });
    await expect(sdk.updateAutoScalingGroup({ ...workers, MaxSize: 3 })).rejects.toThrow('pending delete');
    await settle();
    expect([await groupIn(sdk), cloud.instances()]).toEqual([undefined, []]);
  });

  it('leaves a detached instance running', async () => {
    const { sdk, settle, cloud, ids } = setUpAws();
    await sdk.detachInstances({ ...workers, InstanceIds: [ids.a], ShouldDecrementDesiredCapacity: true });
    await sdk.deleteAutoScalingGroup({ ...workers, ForceDelete: true });
    await settle();
    expect([await groupIn(sdk), cloud.instances()]).toMatchObject([undefined, [{ name: 'a', state: 'running' }]]);
  });
});

describe.each([
  ['enterStandby', 'exitStandby', ['Standby']],
  ['detachInstances', 'attachInstances', []],
])('%s', (takeOut, putBack, listed) => {
  it.each([
    [true, 2],
    [false, 3],
  ])('with decrement %s keeps the instance running and %i others in service', async (decrement, size) => {
    const { sdk, settle, ids, names, desired } = setUpAws();
    const target = { ...workers, InstanceIds: [ids.a] };
    await sdk[takeOut]({ ...target, ShouldDecrementDesiredCapacity: decrement });
    await settle();
    expect([names()[0], desired()]).toEqual(['a', size]);
    expect(await statesIn(sdk)).toEqual([...listed, ...Array(size).fill('InService')]);
    await sdk[putBack](target);
    await settle();
    expect(await statesIn(sdk)).toEqual(Array(size + 1).fill('InService'));
  });

  it('is refused whole below the minimum', async () => {
    const { sdk, ids } = setUpAws();
    const request = { ...workers, InstanceIds: Object.values(ids), ShouldDecrementDesiredCapacity: true };
    await expect(sdk[takeOut](request)).rejects.toThrow('min-size=1');
    expect(await statesIn(sdk)).toEqual(Array(3).fill('InService'));
  });
});

it('TerminateInstanceInAutoScalingGroup takes several instances, or none if that would pass the minimum', async () => {
  const { sdk, ids, settle, names } = setUpAws();
  const terminate = (...InstanceIds) =>
    sdk.terminateInstanceInAutoScalingGroup({ ...workers, InstanceIds, ShouldDecrementDesiredCapacity: true });
  await expect(terminate(ids.a, ids.b, ids.c)).rejects.toThrow('min size');
  expect((await terminate(ids.a, ids.b, ids.a)).Activities).toHaveLength(2);
  await settle();
  expect(names()).toEqual(['c']);
});

describe('suspended processes', () => {
  const resize = (DesiredCapacity) => (world) => world.sdk.setDesiredCapacity({ ...workers, DesiredCapacity });
  const sicken = ({ sdk, ids }) => sdk.setInstanceHealth({ InstanceId: ids.c, HealthStatus: 'Unhealthy' });

  it.each([
    ['Launch', resize(4), ['a', 'b', 'c'], ['a', 'b', 'c', 'workers-new-1']],
    ['Terminate', resize(2), ['a', 'b', 'c'], ['a', 'b']],
    ['ReplaceUnhealthy', sicken, ['a', 'b', 'c'], ['a', 'b', 'workers-new-1']],
    ['HealthCheck', ({ cloud, ids }) => cloud.vanish(ids.c), ['a', 'b'], ['a', 'b', 'workers-new-1']],
  ])('%s waits until it is resumed', async (ProcessName, act, during, after) => {
    const world = setUpAws();
    const { sdk, settle, names } = world;
    await sdk.suspendProcesses({ ...workers, ScalingProcesses: [ProcessName] });
    await act(world);
    await settle();
    expect([names(), (await groupIn(sdk)).SuspendedProcesses]).toMatchObject([during, [{ ProcessName }]]);
    await sdk.resumeProcesses(workers);
    await settle();
    expect(names()).toEqual(after);
  });
});

describe('a termination hook', () => {
  async function setUp() {
    const world = setUpAws({ traits: { hookTimeoutMs: 60_000 } });
    const { sdk, ids } = world;
    const [{ LifecycleHookName }] = (await sdk.describeLifecycleHooks(workers)).LifecycleHooks;
    await sdk.terminateInstanceInAutoScalingGroup({ InstanceId: ids.a, ShouldDecrementDesiredCapacity: true });
    return { ...world, action: { ...workers, LifecycleHookName, InstanceId: ids.a } };
  }

  it('keeps the server running until a whole timeout after the last heartbeat', async () => {
    const { sdk, ec2, clock, action, names } = await setUp();
    await clock.advance(50_000);
    await sdk.recordLifecycleActionHeartbeat(action);
    await clock.advance(59_000);
    expect((await statesIn(sdk))[0]).toBe('Terminating:Wait');
    const running = await ec2('DescribeInstances', {
      'Filter.1.Name': 'instance-state-name',
      'Filter.1.Value.1': 'running',
    });
    expect(running.reservationSet.item).toHaveLength(3);
    await clock.advance(2000);
    expect(names()).toEqual(['b', 'c']);
  });

  it('ends after 100 timeouts, whatever the heartbeats', async () => {
    const { cloud, clock, ids } = await setUp();
    let seconds = 0;
    for (; cloud.instance(ids.a) && seconds < 7000; seconds += 50) {
      if (cloud.instance(ids.a).hook === 'waiting') cloud.heartbeat(ids.a);
      await clock.advance(50_000);
    }
    expect(seconds).toBe(6050);
  });

  it('can be completed once, under its own name', async () => {
    const { sdk, action, settle, names } = await setUp();
    const complete = (changes = {}) =>
      sdk.completeLifecycleAction({ ...action, LifecycleActionResult: 'CONTINUE', ...changes });
    await expect(complete({ LifecycleHookName: 'other' })).rejects.toThrow('No active Lifecycle Action');
    await complete();
    expect((await statesIn(sdk))[0]).toBe('Terminating:Proceed');
    await expect(complete()).rejects.toThrow('No active Lifecycle Action');
    await settle();
    expect(names()).toEqual(['b', 'c']);
  });
});

it.each(['TerminateInstances', 'StopInstances'])(
  'EC2 %s ignores protection and hooks, and is replaced',
  async (action) => {
    const { ec2, cloud, ids, settle, names, desired } = setUpAws({
      traits: { hookTimeoutMs: 60_000, protectNew: true },
    });
    expect(await ec2(action, { 'InstanceId.1': ids.b, DryRun: 'true' })).toMatchObject({ Code: 'DryRunOperation' });
    expect(await ec2(action, { 'InstanceId.1': ids.b, 'InstanceId.2': 'i-0' })).toMatchObject({
      Code: 'InvalidInstanceID.NotFound',
    });
    await ec2(action, { 'InstanceId.1': ids.a });
    expect(cloud.instance(ids.a).off).toBe(true);
    await settle();
    expect([names(), desired()]).toEqual([['b', 'c', 'workers-new-1'], 3]);
  },
);

describe('tags', () => {
  const tag = (Key, PropagateAtLaunch) => ({
    ResourceId: 'workers',
    ResourceType: 'auto-scaling-group',
    Key,
    Value: 'v',
    PropagateAtLaunch,
  });

  it("a caller's own are kept, reach later instances if asked, and can be deleted", async () => {
    const { sdk, ec2, cloud, ids } = setUpAws();
    const tagged = async (key) =>
      (await ec2('DescribeInstances', { 'Filter.1.Name': 'tag-key', 'Filter.1.Value.1': key })).reservationSet.item
        ?.length ?? 0;
    await sdk.createOrUpdateTags({ Tags: [tag('copied', true), tag('kept', false)] });
    cloud.launch('workers');
    expect([await tagged('copied'), await tagged('kept')]).toEqual([1, 0]);
    await ec2('CreateTags', { 'ResourceId.1': ids.a, 'ResourceId.2': ids.b, 'Tag.1.Key': 'kept' });
    await ec2('DeleteTags', { 'ResourceId.1': ids.b, 'Tag.1.Key': 'kept' });
    expect(await tagged('kept')).toBe(1);
    await sdk.deleteTags({ Tags: [tag('copied', true)] });
    expect((await sdk.describeTags({})).Tags).toEqual([tag('kept', false)]);
  });

  it("a change to the operator's is not modelled", async () => {
    const { sdk, ec2, ids } = setUpAws({ traits: { tags: { team: 'v' } } });
    await expect(sdk.deleteTags({ Tags: [tag('team', true)] })).rejects.toThrow("operator's tag team");
    await expect(sdk.createOrUpdateTags({ Tags: [tag('team', false)] })).rejects.toThrow("operator's tag team");
    expect((await ec2('DeleteTags', { 'ResourceId.1': ids.a })).Message).toContain("operator's tag team");
    expect((await sdk.describeTags({})).Tags).toEqual([tag('team', true)]);
  });
});
