import { paginateDescribeScalingActivities } from '@aws-sdk/client-auto-scaling';
import { getResponse } from 'msw';
import { expect, it } from 'vitest';
import { setUpCloud } from '../../cloud/testing/set-up-cloud.ts';
import { createAws } from '../create-aws.ts';
import { sdkClient, setUpAws } from '../testing/set-up-aws.ts';

const workers = { AutoScalingGroupName: 'workers' };
const activitiesOf = async (sdk, input = {}) =>
  (await sdk.describeScalingActivities({ ...workers, ...input })).Activities;

it('reports a shortage as a failed activity, dated to the millisecond after the write', async () => {
  const { sdk, cloud, clock, settle } = setUpAws();
  await clock.advance(100);
  cloud.limit({ remaining: 0 });
  const written = clock.now();
  await sdk.setDesiredCapacity({ ...workers, DesiredCapacity: 5 });
  await settle();
  const [activity] = await activitiesOf(sdk);
  expect(activity).toMatchObject({ StatusCode: 'Failed', StatusMessage: expect.stringContaining('capacity') });
  expect(activity.StartTime.getTime()).toBeGreaterThan(written);
});

it('lists activities in progress first, then the newest', async () => {
  const { sdk, cloud, platformTasks, ids, settle } = setUpAws();
  platformTasks.stall({ stage: 'terminate' });
  cloud.terminate(ids.a, { decrement: false });
  await settle();
  cloud.limit({ remaining: 0 });
  cloud.update('workers', { desired: 4 });
  await settle();
  const activities = await activitiesOf(sdk);
  expect(activities.map((one) => one.StatusCode)).toEqual(['InProgress', 'Failed', 'Successful']);
  expect(await activitiesOf(sdk, { ActivityIds: [activities[1].ActivityId] })).toEqual([activities[1]]);
});

it('cancels the launch of an instance that is lost while pending', async () => {
  const { sdk, cloud, platformTasks, instances, settle } = setUpAws();
  platformTasks.stall({ stage: 'launch' });
  cloud.update('workers', { desired: 4 });
  await settle();
  expect(await activitiesOf(sdk)).toMatchObject([{ StatusCode: 'PreInService' }]);
  cloud.vanish(instances().at(-1).id);
  expect(await activitiesOf(sdk)).toMatchObject([
    { StatusCode: 'Successful', Cause: expect.stringContaining('health check') },
    { StatusCode: 'Cancelled' },
  ]);
});

it('knows of a termination that began before the API was created', async () => {
  const world = setUpCloud();
  world.cloud.terminate(world.ids.a, { decrement: true });
  const { handlers } = createAws(world);
  const sdk = sdkClient((request) => getResponse(handlers, request));
  expect(await activitiesOf(sdk)).toMatchObject([{ StatusCode: 'InProgress' }]);
});

it('keeps the newest 1,000 of each group', async () => {
  const { sdk, cloud } = setUpAws();
  cloud.launch('workers');
  cloud.addGroup('large', { min: 0, max: 2000, desired: 1010, protectNew: false });
  const launched = Array.from({ length: 1010 }, () => cloud.launch('large').id);
  const listed = [];
  for await (const page of paginateDescribeScalingActivities({ client: sdk }, { AutoScalingGroupName: 'large' })) {
    listed.push(...page.Activities.map((one) => one.Description.split(': ')[1]));
  }
  expect(listed).toEqual(launched.slice(10).reverse());
  expect(await activitiesOf(sdk)).toHaveLength(1);
});
