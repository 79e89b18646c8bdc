/** Writes that take much of the world with them come last, so that the others still find their objects. */
const VERBS = ['create', 'update', 'patch', 'delete', 'deletecollection'];
const LAST = [
  'pods',
  'machines',
  'machinesets',
  'machinedeployments',
  'clusters',
  'nodes',
  'customresourcedefinitions',
  'namespaces',
];

/** Every resource and subresource in an API's own discovery documents. */
async function discover(client) {
  const { groups } = await client.get('/apis');
  const roots = [
    '/api/v1',
    ...groups.flatMap(({ versions }) => versions.map(({ groupVersion }) => `/apis/${groupVersion}`)),
  ];
  const lists = await Promise.all(roots.map((root) => client.get(root)));
  return lists
    .flatMap(({ resources, groupVersion }, index) =>
      resources.map((resource) => ({ ...resource, groupVersion, root: roots[index] })),
    )
    .sort((a, b) => LAST.indexOf(a.name.split('/')[0]) - LAST.indexOf(b.name.split('/')[0]));
}

let changes = 0;

/** A change that means something to Kubernetes, in the part of the object that the subresource lets through. */
function changed(object, subresource) {
  if (subresource === 'scale') return { ...object, spec: { replicas: (object.spec?.replicas ?? 0) + 1 } };
  if (subresource === 'status')
    return { ...object, status: { ...object.status, observedGeneration: 1000 + ++changes } };
  const annotations = { ...object.metadata?.annotations, 'kubernetes.io/walked': `${++changes}` };
  return { ...object, metadata: { ...object.metadata, annotations } };
}

/** Yields a title and a sender for each verb that writes, on each resource that an API serves in these groups. */
export async function* everyWrite(client, namespace, groups = /^/) {
  const resources = (await discover(client)).filter(({ groupVersion }) => groups.test(groupVersion));
  for (const verb of VERBS) {
    for (const { name, kind, namespaced, root, groupVersion, verbs } of resources) {
      if (!verbs.includes(verb)) continue;
      const [resource, subresource] = name.split('/');
      const collection = `${root}${namespaced ? `/namespaces/${namespace}` : ''}/${resource}`;
      const sample = (await client.list(collection)).find(({ metadata }) => !metadata.deletionTimestamp);
      const { name: object = 'absent', labels } = sample?.metadata ?? {};
      const path = [collection, object, subresource].filter(Boolean).join('/');
      const current = sample && verb !== 'create' ? await client.get(path) : { metadata: { name: object } };
      const { code: _code, ...body } = changed(current, subresource);
      const copy = { apiVersion: groupVersion, kind, metadata: { name: 'zz-walked', labels }, spec: sample?.spec };
      const senders = {
        create: () => (subresource ? client.post(path, { metadata: { name: object } }) : client.post(collection, copy)),
        update: () => client.send('PUT', path, { apiVersion: groupVersion, kind, ...body }),
        patch: () => client.patch(path, body),
        delete: () => client.delete(path),
        deletecollection: () => client.delete(collection),
      };
      yield [`${verb} ${name}`, senders[verb]];
    }
  }
}

/** The same for AWS, which has no discovery. Each action that is aimed at an instance gets one of its own. */
export async function* everyAwsWrite({ aws, cluster, nodes }) {
  const ids = (await cluster.list(nodes)).map(({ spec }) => spec.providerID.split('/').at(-1));
  const group = { AutoScalingGroupName: 'workers' };
  const member = (index) => ({ ...group, 'InstanceIds.member.1': ids[index] });
  const leaving = (index) => ({ ...member(index), ShouldDecrementDesiredCapacity: true });
  const hook = { ...group, LifecycleHookName: 'drain', InstanceId: ids[0] };
  const tag = {
    'Tags.member.1.ResourceId': 'workers',
    'Tags.member.1.ResourceType': 'auto-scaling-group',
    'Tags.member.1.Key': 'mine',
  };
  const instanceTag = { 'ResourceId.1': ids[0], 'Tag.1.Key': 'mine' };
  const calls = {
    SetDesiredCapacity: { ...group, DesiredCapacity: 9 },
    UpdateAutoScalingGroup: { ...group, MaxSize: 30 },
    SetInstanceProtection: { ...member(0), ProtectedFromScaleIn: true },
    TerminateInstanceInAutoScalingGroup: { InstanceId: ids[1], ShouldDecrementDesiredCapacity: true },
    SetInstanceHealth: { InstanceId: ids[2], HealthStatus: 'Unhealthy' },
    DetachInstances: leaving(3),
    AttachInstances: member(3),
    EnterStandby: leaving(4),
    ExitStandby: member(4),
    'ec2:StopInstances': { 'InstanceId.1': ids[5] },
    'ec2:TerminateInstances': { 'InstanceId.1': ids[6] },
    RecordLifecycleActionHeartbeat: hook,
    CompleteLifecycleAction: { ...hook, LifecycleActionResult: 'CONTINUE' },
    CreateOrUpdateTags: { ...tag, 'Tags.member.1.PropagateAtLaunch': false },
    DeleteTags: tag,
    'ec2:CreateTags': instanceTag,
    'ec2:DeleteTags': instanceTag,
    SuspendProcesses: group,
    ResumeProcesses: group,
    StartInstanceRefresh: group,
    'ec2:CreateFleet': { Type: 'instant' },
    'ec2:RunInstances': { MinCount: 1, MaxCount: 1 },
    'ec2:CreateLaunchTemplate': { LaunchTemplateName: 'mine' },
    'ec2:DeleteLaunchTemplate': { LaunchTemplateName: 'workers' },
    DeleteAutoScalingGroup: { ...group, ForceDelete: true },
  };
  for (const [title, parameters] of Object.entries(calls)) {
    const version = title.startsWith('ec2:') ? '2016-11-15' : undefined;
    yield [title, async () => ({ code: (await aws(title.replace('ec2:', ''), parameters, version)).status })];
  }
}
