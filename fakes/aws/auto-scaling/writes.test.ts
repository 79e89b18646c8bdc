import { describe, expect, it } from 'vitest';
import { setUpAws } from '../testing/set-up-aws.ts';

const workers = { AutoScalingGroupName: 'workers' };
const refusal = (text) => ({ name: 'ValidationError', message: expect.stringContaining(text) });

describe('SetDesiredCapacity', () => {
  it('replies first, and later removes the busiest instance', async () => {
    const { sdk, names, settle } = setUpAws();
    await sdk.setDesiredCapacity({ ...workers, DesiredCapacity: 2, HonorCooldown: false });
    expect(names()).toEqual(['a', 'b', 'c']);
    await settle();
    expect(names()).toEqual(['a', 'b']);
  });

  it.each([
    [{ DesiredCapacity: 11 }, 'above max value 10'],
    [{ DesiredCapacity: 0 }, 'below min value 1'],
    [{ DesiredCapacity: 2, AutoScalingGroupName: 'nobody' }, 'not found'],
  ])('refuses %j', async (input, text) => {
    const { sdk, desired } = setUpAws();
    await expect(sdk.setDesiredCapacity({ ...workers, ...input })).rejects.toMatchObject(refusal(text));
    expect(desired()).toBe(3);
  });
});

describe('UpdateAutoScalingGroup', () => {
  it.each([
    [{ MinSize: 5 }, { min: 5, max: 10, desired: 5 }],
    [{ MaxSize: 2 }, { min: 1, max: 2, desired: 2 }],
    [
      { MinSize: 0, DesiredCapacity: 0 },
      { min: 0, desired: 0 },
    ],
    [{ NewInstancesProtectedFromScaleIn: true }, { desired: 3, protectNew: true }],
  ])('turns %j into %j', async (input, settings) => {
    const { sdk, cloud } = setUpAws();
    await sdk.updateAutoScalingGroup({ ...workers, ...input });
    expect(cloud.group('workers')).toMatchObject(settings);
  });

  it.each([{ MinSize: 11 }, { MaxSize: 4, DesiredCapacity: 5 }])('refuses %j whole', async (input) => {
    const { sdk, cloud } = setUpAws();
    await expect(sdk.updateAutoScalingGroup({ ...workers, ...input })).rejects.toMatchObject(refusal('must be'));
    expect(cloud.group('workers')).toMatchObject({ min: 1, max: 10, desired: 3 });
  });

  it('protects only instances launched afterwards', async () => {
    const { sdk, instances, settle } = setUpAws();
    await sdk.updateAutoScalingGroup({ ...workers, DesiredCapacity: 4, NewInstancesProtectedFromScaleIn: true });
    await settle();
    expect(instances().map((instance) => instance.protected)).toEqual([false, false, false, true]);
  });
});

describe('SetInstanceProtection', () => {
  const protect = (sdk, InstanceIds) =>
    sdk.setInstanceProtection({ ...workers, InstanceIds, ProtectedFromScaleIn: true });

  it('makes a scale-in remove another instance', async () => {
    const { sdk, ids, names, settle } = setUpAws();
    await protect(sdk, [ids.b, ids.c]);
    await sdk.setDesiredCapacity({ ...workers, DesiredCapacity: 1 });
    await settle();
    expect(names()).toEqual(['b', 'c']);
  });

  it('protects nothing if one instance is pending, terminating or unknown, or the list is too long', async () => {
    const { sdk, cloud, platformTasks, ids, instances, settle } = setUpAws();
    for (const stage of ['launch', 'terminate']) platformTasks.stall({ stage });
    cloud.terminate(ids.b, { decrement: false });
    await settle();
    for (const [others, text] of [
      [[instances().at(-1).id], 'is not in InService'],
      [[ids.b], 'is not in InService'],
      [['i-0'], 'is not part of'],
      [Array(50).fill(ids.c), 'InstanceIds'],
    ]) {
      await expect(protect(sdk, [ids.a, ...others])).rejects.toMatchObject(refusal(text));
    }
    await expect(protect(sdk, [])).rejects.toMatchObject(refusal('at least one'));
    expect(instances().filter((instance) => instance.protected)).toEqual([]);
  });
});

describe('TerminateInstanceInAutoScalingGroup', () => {
  const terminate = (sdk, InstanceId, ShouldDecrementDesiredCapacity = true) =>
    sdk.terminateInstanceInAutoScalingGroup({ InstanceId, ShouldDecrementDesiredCapacity });

  it.each([
    [false, 2],
    [true, 1],
  ])('sent twice, with decrementsTerminating %s, leaves %i', async (decrementsTerminating, left) => {
    const { sdk, ids, desired } = setUpAws({ decrementsTerminating });
    const { Activity } = await terminate(sdk, ids.a);
    expect(Activity).toMatchObject({ Description: `Terminating EC2 instance: ${ids.a}`, StatusCode: 'InProgress' });
    expect((await terminate(sdk, ids.a)).Activity).toEqual(Activity);
    expect(desired()).toBe(left);
  });

  it('at the minimum, refuses a decrement but replaces', async () => {
    const { sdk, cloud, ids, names, settle } = setUpAws();
    cloud.update('workers', { min: 3 });
    await expect(terminate(sdk, ids.a)).rejects.toMatchObject(refusal('min size constraint'));
    await terminate(sdk, ids.b, false);
    await settle();
    expect(names()).toEqual(['a', 'c', 'workers-new-1']);
  });

  it('refuses an instance that is gone', async () => {
    const { sdk, ids, desired, settle } = setUpAws();
    await terminate(sdk, ids.a);
    await settle();
    await expect(terminate(sdk, ids.a)).rejects.toMatchObject(refusal('No managed instance found'));
    expect(desired()).toBe(2);
  });
});
