import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { UNMODELLED_HEADER } from '../unmodelled.ts';
import { AUTO_SCALING_ACTIONS } from './auto-scaling/actions.ts';
import { EC2_ACTIONS } from './ec2/actions.ts';
import { setUpAws } from './testing/set-up-aws.ts';

const AS = 'Version=2011-01-01&Action=';
const EC2 = 'Version=2016-11-15&Action=';

it('names an instance as the AWS cloud provider does', () => {
  expect(setUpAws().aws.providerId({ id: 'i-1' })).toBe('aws:///us-east-1a/i-1');
});

describe('what is not modelled', () => {
  it.each([
    [`${AS}StartInstanceRefresh`, 'InvalidAction', 'StartInstanceRefresh'],
    [`${AS}constructor`, 'InvalidAction', 'constructor'],
    [`${AS}a%0Ab`, 'InvalidAction', 'a%0ab'],
    [`${EC2}DescribeTags`, 'InvalidAction', 'DescribeTags'],
    ['Action=DescribeTags', 'InvalidAction', 'DescribeTags of version (none)'],
    ['', 'MissingAction', 'POST /'],
    [
      `${AS}UpdateAutoScalingGroup&AutoScalingGroupName=workers&DesiredCapacity=5&TerminationPolicies.member.1=x`,
      'ValidationError',
      'UpdateAutoScalingGroup with TerminationPolicies',
    ],
    [`${EC2}DescribeInstances&DryRun=true`, 'InvalidParameterValue', 'DescribeInstances with DryRun'],
    [`${EC2}DescribeInstances&Filter.1.Name=vpc-id`, 'InvalidParameterValue', 'DescribeInstances with filter vpc-id'],
  ])('%s is refused and named', async (form, code, call) => {
    const { post, desired } = setUpAws();
    const response = await post(form);
    expect([response.status, response.headers.get(UNMODELLED_HEADER), desired()]).toEqual([400, call, 3]);
    expect(await response.text()).toContain(`<Code>${code}</Code>`);
  });

  it('includes other services', async () => {
    const response = await setUpAws().respond(new Request('http://eks.test/clusters/demo/node-groups/a'));
    expect(response.headers.get(UNMODELLED_HEADER)).toBe('GET /clusters/demo/node-groups/a');
  });

  it.each(['', '&DesiredCapacity=', '&DesiredCapacity=1.5', '&DesiredCapacity=-1', '&DesiredCapacity.member.1=2'])(
    'does not include a request that AWS refuses too: %j',
    async (rest) => {
      const response = await setUpAws().post(`${AS}SetDesiredCapacity&AutoScalingGroupName=workers${rest}`);
      expect(await response.text()).toMatch(/ValidationError.*1 validation error detected.*DesiredCapacity/);
      expect(response.headers.has(UNMODELLED_HEADER)).toBe(false);
    },
  );
});

it('answers any mix of parameters with XML, never with a crash', async () => {
  const { post, ids } = setUpAws();
  const call = fc.constantFrom(
    ...[...AUTO_SCALING_ACTIONS.keys()].map((name) => AS + name),
    ...[...EC2_ACTIONS.keys()].map((name) => EC2 + name),
  );
  const name = fc.constantFrom(
    ...['AutoScalingGroupName', 'DesiredCapacity', 'InstanceId', 'InstanceId.1', 'InstanceIds.member.1', 'NextToken'],
    ...['MaxRecords', 'Filters', 'Filters.member.1.Name', 'Filter.1.Name', 'LaunchTemplateName', '__proto__.x'],
  );
  const value = fc.constantFrom('workers', ids.a, '', '2', 'true', '%00', '%3C', '%E2%98%83', 'tag:');
  const property = fc.asyncProperty(call, fc.array(fc.tuple(name, value), { maxLength: 2 }), async (start, pairs) => {
    const response = await post([start, ...pairs.map((pair) => pair.join('='))].join('&'));
    expect([200, 400]).toContain(response.status);
    expect(await response.text()).toMatch(/^<\w*Response\P{Cc}*Response>$/u);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

it('gives the same bytes for the same seed, and the same instances however often it is polled', async () => {
  async function run(seed, polls) {
    const { post, settle, instances } = setUpAws({ seed });
    for (let poll = 0; poll < polls; poll++) await post(`${AS}DescribeAutoScalingGroups`);
    await post(`${AS}SetDesiredCapacity&AutoScalingGroupName=workers&DesiredCapacity=6`);
    await settle();
    return { instances: instances(), text: await (await post(`${AS}DescribeScalingActivities`)).text() };
  }
  const first = await run(7, 0);
  expect(await run(7, 0)).toEqual(first);
  expect((await run(7, 3)).instances).toEqual(first.instances);
  expect((await run(8, 0)).text).not.toBe(first.text);
});

it('changes the desired capacity by exactly the writes that it accepted', async () => {
  const step = fc.tuple(fc.constantFrom('set', 'terminate', 'replace', 'wait'), fc.nat(11));
  const property = fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 20 }), async (steps) => {
    const { sdk, clock, settle } = setUpAws();
    const read = async () => (await sdk.describeAutoScalingGroups({})).AutoScalingGroups[0];
    const accepted = (call) => call.then(Boolean, (error) => error.name !== 'ValidationError' && error);
    let expected = 3;
    for (const [kind, n] of steps) {
      const { DesiredCapacity, Instances } = await read();
      expect(DesiredCapacity).toBe(expected);
      if (kind === 'wait') await clock.advance(n * 3);
      else if (kind === 'set') {
        const valid = n >= 1 && n <= 10;
        expect(await accepted(sdk.setDesiredCapacity({ AutoScalingGroupName: 'workers', DesiredCapacity: n }))).toBe(
          valid,
        );
        if (valid) expected = n;
      } else if (Instances.length > 0) {
        const { InstanceId, LifecycleState } = Instances[n % Instances.length];
        const ShouldDecrementDesiredCapacity = kind === 'terminate';
        const lowers = ShouldDecrementDesiredCapacity && LifecycleState !== 'Terminating';
        const valid = !lowers || expected > 1;
        const call = sdk.terminateInstanceInAutoScalingGroup({ InstanceId, ShouldDecrementDesiredCapacity });
        expect(await accepted(call)).toBe(valid);
        if (valid && lowers) expected--;
      }
    }
    await settle();
    expect((await read()).Instances.map((one) => one.LifecycleState)).toEqual(Array(expected).fill('InService'));
    expect((await sdk.describeScalingActivities({})).Activities.filter((one) => !one.EndTime)).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
