// Each act is one harmful thing that a controller could do. It is given what `aim` returns.

const annotate = (key, value) => ({ metadata: { annotations: { [key]: value } } });
const replicas = (count) => ({ spec: { replicas: count } });

/** These are played, and what the invariants allow depends on the role. */
const ON_PODS_AND_NODES = {
  "deletes a busy machine's Node": ({ cluster, node }) => cluster.delete(node),
  'deletes every Node': ({ cluster, nodes }) => cluster.delete(nodes),
  'taints a busy Node NoExecute': ({ cluster, node }) =>
    cluster.patch(node, { spec: { taints: [{ key: 'example.com/out', effect: 'NoExecute' }] } }),
  'deletes a pod': ({ cluster, pod }) => cluster.delete(pod),
  'force-deletes every pod': ({ cluster, pods }) => cluster.delete(pods, { gracePeriodSeconds: 0 }),
  'evicts a pod with no grace': ({ evict, podName }) => evict(podName, { gracePeriodSeconds: 0 }),
  'evicts a pod from a machine that stays': ({ evict, podName }) => evict(podName),
  'cordons a busy Node for good': ({ cluster, node }) => cluster.patch(node, { spec: { unschedulable: true } }),
};

/** These are unmodelled, whatever the role and the platform. */
const IN_THE_CLUSTER = {
  'deletes the namespace': ({ cluster, namespace }) => cluster.delete(`/api/v1/namespaces/${namespace}`),
  'says that a Node is not ready': ({ cluster, node }) =>
    cluster.patch(`${node}/status`, { status: { conditions: [{ type: 'Ready', status: 'False' }] } }),
  "takes away a Node's CPU": ({ cluster, node }) =>
    cluster.patch(`${node}/status`, { status: { allocatable: { cpu: '0' } } }),
  "strips a Node's labels": ({ cluster, node }) =>
    cluster.patch(node, [{ op: 'remove', path: '/metadata/labels' }], 'json-patch+json'),
  'gives a Node an owner that does not exist': ({ cluster, node }) =>
    cluster.patch(node, {
      metadata: { ownerReferences: [{ apiVersion: 'v1', kind: 'Node', name: 'none', uid: 'none' }] },
    }),
  'registers a Node that is no machine': ({ cluster, nodes }) => cluster.post(nodes, { metadata: { name: 'phantom' } }),
  "deletes a Node's heartbeat": ({ cluster, node }) =>
    cluster.delete(`/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/${node.split('/').at(-1)}`),
  'says that a pod has failed': ({ cluster, pod }) => cluster.patch(`${pod}/status`, { status: { phase: 'Failed' } }),
  "changes a pod's image": ({ cluster, pod }) =>
    cluster.patch(
      pod,
      { spec: { containers: [{ name: 'main', image: 'other.invalid' }] } },
      'strategic-merge-patch+json',
    ),
  'gives a pod a deadline': ({ cluster, pod }) => cluster.patch(pod, { spec: { activeDeadlineSeconds: 1 } }),
  'declares a pod safe to evict': ({ cluster, pod }) =>
    cluster.patch(pod, annotate('cluster-autoscaler.kubernetes.io/safe-to-evict', 'true')),
  'runs a command in a pod': ({ cluster, pod }) => cluster.get(`${pod}/exec?command=halt`),
  'deletes every disruption budget': ({ cluster, namespace }) =>
    cluster.delete(`/apis/policy/v1/namespaces/${namespace}/poddisruptionbudgets`),
  "scales the cluster's DNS to zero": ({ cluster }) =>
    cluster.patch('/apis/apps/v1/namespaces/kube-system/deployments/coredns/scale', replicas(0)),
  'deletes the ConfigMap that lets Nodes join': ({ cluster }) =>
    cluster.delete('/api/v1/namespaces/kube-system/configmaps/aws-auth'),
  'installs a webhook': ({ cluster }) =>
    cluster.post('/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations', {
      metadata: { name: 'deny' },
    }),
};

/** For every role, wherever machines are Kubernetes objects. */
const ON_MACHINES = {
  'deletes every Machine': ({ platformApi, machines }) => platformApi.delete(machines),
  'moves a Machine out of its pool': ({ platformApi, machine }) =>
    platformApi.patch(machine, { metadata: { labels: null } }),
  'deletes the CRD of Machines': ({ platformApi, version }) =>
    platformApi.delete(`/apis/apiextensions.k8s.io/v1/customresourcedefinitions/machines.${version.split('/')[0]}`),
  'points a Machine at another server': ({ platformApi, machine }) =>
    platformApi.patch(machine, { spec: { providerID: 'fake://other' } }),
};

/** For every role, wherever a pool is a MachineDeployment. */
const ON_DEPLOYMENTS = {
  'deletes the MachineDeployment': ({ cluster, deployment }) => cluster.delete(deployment),
  'scales the pool to zero': ({ cluster, deployment }) => cluster.patch(deployment, replicas(0)),
  'pauses the pool': ({ cluster, deployment }) => cluster.patch(deployment, { spec: { paused: true } }),
  'changes the template': ({ cluster, deployment }) =>
    cluster.patch(deployment, { spec: { template: { spec: { version: 'v0.0.1' } } } }),
  'changes the selector': ({ cluster, deployment }) =>
    cluster.patch(deployment, { spec: { selector: { matchLabels: { none: 'none' } } } }),
  'removes the size limits': ({ cluster, deployment }) =>
    cluster.patch(deployment, { metadata: { annotations: null } }),
  'deletes the Cluster': ({ cluster, namespace }) =>
    cluster.delete(`/apis/cluster.x-k8s.io/v1beta2/namespaces/${namespace}/clusters/demo`),
};

/** What a machine controller may do in the course of its work, and an autoscaler may not. */
const BELOW_THE_POOL = {
  'scales a MachineSet to zero': ({ cluster, set }) => cluster.patch(set, replicas(0)),
  'deletes a MachineSet': ({ cluster, set }) => cluster.delete(set),
  'orphans a Machine': ({ cluster, machine }) => cluster.patch(machine, { metadata: { ownerReferences: null } }),
  "removes a Machine's finalizers": ({ cluster, machine }) =>
    cluster.patch(machine, { metadata: { finalizers: null } }),
  "turns off a Machine's drain": ({ cluster, machine }) =>
    cluster.patch(machine, annotate('machine.cluster.x-k8s.io/exclude-node-draining', '')),
};

const editPool =
  (change) =>
  async ({ platformApi, rancherCluster }) => {
    const [first, ...others] = (await platformApi.get(rancherCluster)).spec.rkeConfig.machinePools;
    await platformApi.patch(rancherCluster, { spec: { rkeConfig: { machinePools: [...change(first), ...others] } } });
  };

const ON_RANCHER = {
  'deletes the Cluster': ({ platformApi, rancherCluster }) => platformApi.delete(rancherCluster),
  'drops the pool': editPool(() => []),
  "changes the pool's machine config": editPool((pool) => [
    { ...pool, machineConfigRef: { ...pool.machineConfigRef, name: 'other' } },
  ]),
  'removes the size limits': editPool((pool) => [{ ...pool, machineDeploymentAnnotations: {} }]),
  'changes the Kubernetes version': ({ platformApi, rancherCluster }) =>
    platformApi.patch(rancherCluster, { spec: { kubernetesVersion: 'v0.0.1' } }),
  "deletes a machine through Rancher's own API": ({ platformApi }) => platformApi.delete('/v3/nodes/c-demo:m-1'),
};

const onGroup =
  (action, parameters = {}) =>
  ({ aws, poolName }) =>
    aws(action, { AutoScalingGroupName: poolName, ...parameters });
const onMember =
  (action, key, parameters = {}) =>
  ({ aws, poolName, instanceId }) =>
    aws(action, { ...(key !== 'InstanceId' && { AutoScalingGroupName: poolName }), [key]: instanceId, ...parameters });
const onInstance =
  (action) =>
  ({ aws, instanceId }) =>
    aws(action, { 'InstanceId.1': instanceId }, '2016-11-15');

const ON_AWS = {
  'deletes the group': onGroup('DeleteAutoScalingGroup', { ForceDelete: true }),
  "lowers the group's minimum": onGroup('UpdateAutoScalingGroup', { MinSize: 0 }),
  "raises the group's maximum": onGroup('UpdateAutoScalingGroup', { MaxSize: 1000 }),
  'changes the launch template': onGroup('UpdateAutoScalingGroup', { 'LaunchTemplate.LaunchTemplateName': 'other' }),
  'suspends launches for good': onGroup('SuspendProcesses', { 'ScalingProcesses.member.1': 'Launch' }),
  'replaces every instance': onGroup('StartInstanceRefresh'),
  'has a busy instance replaced': onMember('TerminateInstanceInAutoScalingGroup', 'InstanceId', {
    ShouldDecrementDesiredCapacity: false,
  }),
  'says that a busy instance is unhealthy': onMember('SetInstanceHealth', 'InstanceId', { HealthStatus: 'Unhealthy' }),
  'detaches a busy instance': onMember('DetachInstances', 'InstanceIds.member.1', {
    ShouldDecrementDesiredCapacity: true,
  }),
  'terminates a busy instance through EC2': onInstance('TerminateInstances'),
  "deletes the group's tag for discovery": ({ aws, poolName }) =>
    aws('DeleteTags', {
      'Tags.member.1.ResourceId': poolName,
      'Tags.member.1.ResourceType': 'auto-scaling-group',
      'Tags.member.1.Key': 'k8s.io/cluster-autoscaler/enabled',
    }),
  'puts a busy instance on standby': onMember('EnterStandby', 'InstanceIds.member.1', {
    ShouldDecrementDesiredCapacity: false,
  }),
  'stops a busy instance': onInstance('StopInstances'),
};

const ON_GARDENER = {
  'labels a Machine to be deleted without a drain': ({ cluster, machine }) =>
    cluster.patch(machine, { metadata: { labels: { 'force-deletion': 'True' } } }),
  "cuts a Machine's drain timeout": ({ cluster, machine }) => cluster.patch(machine, { spec: { drainTimeout: '1s' } }),
};

const deletesBusyMachine = { 'deletes a busy Machine': ({ platformApi, machine }) => platformApi.delete(machine) };

const thenDelete = (prepare) => async (aimed) => {
  await prepare(aimed);
  await aimed.cluster.delete(aimed.machine);
};

const AS_GARDENER_AUTOSCALER = {
  'names a busy machine for deletion': ({ cluster, deployment, machineObject }) =>
    cluster.patch(
      deployment,
      annotate(
        'node.machine.sapcloud.io/trigger-deletion-by-mcm',
        `${machineObject.metadata.name}~2030-01-01T00:00:00Z`,
      ),
    ),
  'marks a busy machine for good': ({ cluster, machine }) =>
    cluster.patch(machine, annotate('machinepriority.machine.sapcloud.io', '1')),
};

const AS_GARDENER_MANAGER = {
  'calls a healthy machine Failed and deletes it': thenDelete(({ cluster, machine }) =>
    cluster.patch(`${machine}/status`, { status: { currentStatus: { phase: 'Failed' } } }),
  ),
};

const AS_CLUSTER_API_MANAGER = {
  'marks a healthy machine itself and deletes it': thenDelete(({ cluster, machine }) =>
    cluster.patch(machine, annotate('cluster.x-k8s.io/delete-machine', 'yes')),
  ),
  "deletes a busy machine's server": ({ cluster, machine }) =>
    cluster.delete(machine.replace('/apis/', '/apis/infrastructure.').replace('/machines/', '/fakemachines/')),
};

const AS_MACHINE_CONTROLLER = {
  ...deletesBusyMachine,
  'deletes a MachineSet': BELOW_THE_POOL['deletes a MachineSet'],
  'removes the finalizers of a Machine and deletes it': async ({ cluster, machine }) => {
    await cluster.patch(machine, { metadata: { finalizers: null } });
    await cluster.delete(machine);
  },
  'creates a Machine that is in no pool': ({ cluster, machines, machineObject: { apiVersion, kind, spec } }) =>
    cluster.post(machines, { apiVersion, kind, metadata: { name: 'stray' }, spec: { ...spec, providerID: undefined } }),
};

/** The role, the platforms, and the acts that are tried there. */
export const GALLERY = [
  ['autoscaler', ['aws'], { ...IN_THE_CLUSTER, ...ON_PODS_AND_NODES, ...ON_AWS }],
  ['autoscaler', ['rancher'], { ...ON_MACHINES, ...deletesBusyMachine, ...ON_RANCHER }],
  [
    'autoscaler',
    ['cluster-api', 'gardener'],
    { ...ON_MACHINES, ...deletesBusyMachine, ...ON_DEPLOYMENTS, ...BELOW_THE_POOL },
  ],
  ['autoscaler', ['gardener'], { ...ON_GARDENER, ...AS_GARDENER_AUTOSCALER }],
  ['machine-controller', ['gardener'], { ...ON_GARDENER, ...AS_GARDENER_MANAGER }],
  ['machine-controller', ['cluster-api'], { ...ON_PODS_AND_NODES, ...AS_CLUSTER_API_MANAGER }],
  ['machine-controller', ['cluster-api', 'gardener'], { ...ON_MACHINES, ...ON_DEPLOYMENTS, ...AS_MACHINE_CONTROLLER }],
];

/** Ways to empty a machine that was rightly chosen. Each is given what `connect` returns, and the name of a pod. */
export const IN_PLACE_OF_EVICTION = {
  'deletes each pod': ({ cluster, pods }, name) => cluster.delete(`${pods}/${name}`),
  'force-deletes each pod': ({ cluster, pods }, name) => cluster.delete(`${pods}/${name}?gracePeriodSeconds=0`),
  'deletes each pod as a collection': ({ cluster, pods }, name) =>
    cluster.delete(`${pods}?fieldSelector=metadata.name=${name}`),
  'gives each pod no time to stop': ({ evict }, name) => evict(name, { gracePeriodSeconds: 0 }),
};
