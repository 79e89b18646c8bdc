// Alibaba Cloud Auto Scaling (Ess 2014-08-28), as far as cluster-autoscaler uses it, for groups with a desired capacity.
// The actions, fields and error codes are those of https://github.com/AlibabaCloudDocs/ess and of the vendor's SDKs.
// What they do not say is marked "Assumed".
import { definePlatform, HttpResponse, http } from 'scalesafe/platform';

const REGION = 'cn-hangzhou';
const KEY = { ACCESS_KEY_ID: 'scalesafe-dummy-id', ACCESS_KEY_SECRET: 'scalesafe-dummy-secret' };
const STATES = { pending: 'Pending', running: 'InService', terminating: 'Removing' };
const ERRORS = { 404: 'InvalidAction.NotFound', 429: 'Throttling', 503: 'ServiceUnavailable' };
const READS = { DescribeScalingGroups: 'pool.read', DescribeScalingInstances: 'machine.read' };

const reply = (fields, status = 200) => HttpResponse.json({ RequestId: 'scalesafe', ...fields }, { status });
const refuse = (status, Code = ERRORS[status] ?? 'InternalError') => reply({ Code, Message: Code }, status);

/** The parameters may be in the query or in a form. A list comes as `Name.1`, `Name.2` and so on. */
function parametersOf(url, body) {
  const all = [...new URL(url).searchParams, ...new URLSearchParams(body)];
  const list = (name) => [...new Set(all.filter(([key]) => key.startsWith(`${name}.`)).map(([, value]) => value))];
  return { ...Object.fromEntries(all), groupIds: list('ScalingGroupId'), instanceIds: list('InstanceId') };
}

/** A size beyond the group's limits is brought within them, and is not refused. */
function sizeAfter({ desired, min, max }, { AdjustmentType, AdjustmentValue }) {
  const base = { TotalCapacity: 0, QuantityChangeInCapacity: desired }[AdjustmentType];
  return Math.min(Math.max(base + Number.parseInt(AdjustmentValue, 10), min), max);
}

export default definePlatform({
  name: 'alicloud',
  features: ['targeted-delete', 'async-launch', 'scale-from-zero'],
  // A group refuses a change while a scaling activity is in progress, but newer groups can run activities in parallel.
  // Assumed: these do. Set this to refuse a change while an instance is being added or removed.
  options: { oneActivityAtATime: false },

  serve({ cloud, options }) {
    let activities = 0;
    const accept = () => reply({ ScalingActivityId: `asa-${++activities}` });
    const count = ({ instances }, wanted) => [...instances.values()].filter(({ state }) => state === wanted).length;
    const isBusy = (group) => options.oneActivityAtATime && count(group, 'running') < group.instances.size;

    // Assumed: a launch that fails leaves the desired capacity as it is, and no instance is listed for it.
    const describeGroup = (group) => ({
      ScalingGroupId: group.name,
      RegionId: REGION,
      LifecycleState: 'Active',
      ActiveScalingConfigurationId: `asc-${group.name}`,
      MinSize: group.min,
      MaxSize: group.max,
      EnableDesiredCapacity: true,
      DesiredCapacity: group.desired,
      TotalCapacity: group.instances.size,
      ActiveCapacity: count(group, 'running'),
      PendingCapacity: count(group, 'pending'),
      RemovingCapacity: count(group, 'terminating'),
    });

    // Each group has an instance type of its own, so that any size of machine can be described.
    const describeType = ({ name, template }) => ({
      InstanceTypeId: `ecs.${name}`,
      CpuCoreCount: Math.floor(template.cpu),
      MemorySize: template.memoryMi / 1024,
    });

    const actions = {
      // The SDK asks the location service for the host of every other service.
      DescribeEndpoints: ({ ServiceCode }) =>
        reply({ Success: true, Endpoints: { Endpoint: [{ Endpoint: `${ServiceCode}.aliyuncs.com` }] } }),
      DescribeInstanceTypes: () => reply({ InstanceTypes: { InstanceType: cloud.groups().map(describeType) } }),
      DescribeScalingGroups({ groupIds }) {
        const groups = cloud.groups().filter(({ name }) => groupIds.length === 0 || groupIds.includes(name));
        return reply({ TotalCount: groups.length, ScalingGroups: { ScalingGroup: groups.map(describeGroup) } });
      },
    };

    const groupActions = {
      // The provider takes a configuration's tags for the labels of its Nodes. Nothing tells it their taints.
      DescribeScalingConfigurations({ name, template }) {
        const Tag = Object.entries(template.labels).map(([Key, Value]) => ({ Key, Value }));
        const configuration = { ScalingConfigurationId: `asc-${name}`, InstanceType: `ecs.${name}`, Tags: { Tag } };
        return reply({ TotalCount: 1, ScalingConfigurations: { ScalingConfiguration: [configuration] } });
      },
      // Every page but the last is full, and clients count on that. So this plugin has no `page`.
      DescribeScalingInstances({ instances }, { PageNumber = 1, PageSize = 10 }) {
        const page = [...instances.values()].slice((PageNumber - 1) * PageSize, PageNumber * PageSize);
        const ScalingInstance = page.map(({ id, state }) => ({ InstanceId: id, LifecycleState: STATES[state] }));
        return reply({ TotalCount: instances.size, ScalingInstances: { ScalingInstance } });
      },
      // Assumed: the desired capacity changes with the reply, and the group's removal policy may pick any instance.
      ScaleWithAdjustment(group, parameters) {
        const desired = sizeAfter(group, parameters);
        if (Number.isNaN(desired)) return undefined;
        if (isBusy(group)) return refuse(400, 'ScalingActivityInProgress');
        cloud.update(group.name, { desired });
        return accept();
      },
      // Assumed: an instance that is already being removed is not counted a second time.
      RemoveInstances(group, { instanceIds, DecreaseDesiredCapacity }) {
        const named = instanceIds.map((id) => group.instances.get(id));
        if (named.length === 0 || named.includes(undefined)) return refuse(404, 'InvalidInstanceId.NotFound');
        if (isBusy(group) || named.some(({ state }) => state === 'terminating'))
          return refuse(400, 'ScalingActivityInProgress');
        if (group.instances.size - named.length < group.min) return refuse(400, 'IncorrectCapacity.MinSize');
        for (const id of instanceIds) cloud.terminate(id, { decrement: DecreaseDesiredCapacity !== 'false' });
        return accept();
      },
    };

    return {
      hosts: ['location.aliyuncs.com', 'ess.aliyuncs.com', 'ecs.aliyuncs.com'],
      handlers: [
        http.all('*', async ({ request }) => {
          const parameters = parametersOf(request.url, await request.text());
          const { Action, AccessKeyId, ScalingGroupId } = parameters;
          if (AccessKeyId !== KEY.ACCESS_KEY_ID) return refuse(404, 'InvalidAccessKeyId.NotFound');
          if (!Object.hasOwn(groupActions, Action)) return actions[Action]?.(parameters);
          const group = cloud.group(ScalingGroupId);
          return group ? groupActions[Action](group, parameters) : refuse(404, 'InvalidScalingGroupId.NotFound');
        }),
      ],

      name({ url, body }) {
        const parameters = parametersOf(url, body);
        const { Action = '', ScalingGroupId, groupIds, instanceIds, DecreaseDesiredCapacity } = parameters;
        const groups = ScalingGroupId ? [ScalingGroupId] : groupIds;
        const named = (...names) => ({ names, groups, instances: instanceIds, summary: Action });
        if (Action.startsWith('Describe')) return named(READS[Action] ?? 'read');
        if (Action === 'RemoveInstances')
          return DecreaseDesiredCapacity === 'false' ? named('machine.delete') : named('machine.delete', 'pool.lower');
        const group = cloud.group(ScalingGroupId);
        if (Action !== 'ScaleWithAdjustment' || !group) return named('write');
        const change = sizeAfter(group, parameters) - group.desired;
        return named(change > 0 ? 'pool.raise' : change < 0 ? 'pool.lower' : 'pool.write');
      },

      identify: ({ id }) => ({ providerId: `${REGION}.${id}` }),
      variables: () => ({ ...KEY, REGION_ID: REGION }),
      secrets: [KEY.ACCESS_KEY_SECRET],
      refuse: (status) => refuse(status),

      client(send) {
        async function call(Action, parameters) {
          const query = new URLSearchParams({ Action, AccessKeyId: KEY.ACCESS_KEY_ID, ...parameters });
          return (await send(`https://ess.aliyuncs.com/?${query}`, { method: 'POST' })).json();
        }
        function removeSeveral(instances) {
          const ids = Object.fromEntries(instances.map(({ id }, index) => [`InstanceId.${index + 1}`, id]));
          return call('RemoveInstances', { ScalingGroupId: instances[0].group, ...ids });
        }
        return {
          async read(ScalingGroupId) {
            const { ScalingGroups } = await call('DescribeScalingGroups', { 'ScalingGroupId.1': ScalingGroupId });
            const listed = (await call('DescribeScalingInstances', { ScalingGroupId })).ScalingInstances
              .ScalingInstance;
            const instances = listed.map((one) => ({
              id: one.InstanceId,
              running: one.LifecycleState === 'InService',
            }));
            return { desired: ScalingGroups.ScalingGroup[0].DesiredCapacity, instances };
          },
          resize: (ScalingGroupId, AdjustmentValue) =>
            call('ScaleWithAdjustment', { ScalingGroupId, AdjustmentType: 'TotalCapacity', AdjustmentValue }),
          remove: (instance) => removeSeveral([instance]),
          removeSeveral,
        };
      },
    };
  },
});
