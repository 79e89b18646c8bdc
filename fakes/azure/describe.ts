import type { Group, NodeTemplate } from '../cloud/cloud.ts';
import type { Operation } from '../cloud/operations.ts';
import { LOCATION, machinePath, SCALE_SETS } from './account.ts';
import type { Member } from './members.ts';

// The shapes are those of https://learn.microsoft.com/rest/api/compute/virtual-machine-scale-sets.

const CPUS = [2, 4, 8, 16, 32, 48, 64];
const PROVISIONING = { pending: 'Creating', running: 'Succeeded', terminating: 'Deleting' };
const POWER = { pending: 'starting', running: 'running', terminating: 'running' };
const STATUSES = { running: 'InProgress', succeeded: 'Succeeded', failed: 'Failed' } as const;
const FAILURES = {
  capacity: { code: 'AllocationFailed', message: 'There is no capacity for the requested size in this region.' },
  fault: { code: 'InternalOperationError', message: 'The operation could not be carried out.' },
  removed: { code: 'OperationPreempted', message: 'A more recent operation has taken its place.' },
};

/** A real size, since clients look it up in tables of their own. Tags give the exact resources. */
export const sizeOf = ({ cpu }: NodeTemplate) => `Standard_D${CPUS.find((count) => count >= cpu) ?? 64}s_v3`;

/** The tags that cluster-autoscaler defines, for auto-discovery and for scaling from zero. */
function tagsOf({ min, max, template: { cpu, memoryMi, labels, taints } }: Group): Record<string, string> {
  // A tag's name cannot hold a slash.
  const tag = (kind: string, key: string) =>
    `k8s.io_cluster-autoscaler_node-template_${kind}_${key.replaceAll('_', '~2').replaceAll('/', '_')}`;
  return Object.fromEntries([
    ['cluster-autoscaler-enabled', 'true'],
    ['min', `${min}`],
    ['max', `${max}`],
    [tag('resources', 'cpu'), `${cpu}`],
    [tag('resources', 'memory'), `${memoryMi}Mi`],
    ...Object.entries(labels).map(([key, value]) => [tag('label', key), value]),
    ...taints.map(({ key, value = '', effect }) => [tag('taint', key), `${value}:${effect}`]),
  ]);
}

export function describeScaleSet(group: Group, etag: string, updating: boolean) {
  return {
    id: `${SCALE_SETS}/${group.name}`,
    name: group.name,
    type: 'Microsoft.Compute/virtualMachineScaleSets',
    location: LOCATION,
    etag,
    tags: tagsOf(group),
    sku: { name: sizeOf(group.template), tier: 'Standard', capacity: group.desired },
    properties: {
      orchestrationMode: 'Uniform',
      overprovision: false,
      provisioningState: updating ? 'Updating' : 'Succeeded',
      virtualMachineProfile: group.spot ? { priority: 'Spot', evictionPolicy: 'Delete' } : { priority: 'Regular' },
    },
  };
}

export function describeMachine(scaleSet: string, { instanceId, instance, failed }: Member, withView: boolean) {
  const provisioningState = instance ? PROVISIONING[instance.state] : failed ? 'Failed' : 'Creating';
  const codes = [
    `ProvisioningState/${provisioningState.toLowerCase()}${failed ? `/${FAILURES.capacity.code}` : ''}`,
    ...(instance ? [`PowerState/${instance.off ? 'stopped' : POWER[instance.state]}`] : []),
  ];
  return {
    id: machinePath(scaleSet, instanceId),
    name: `${scaleSet}_${instanceId}`,
    instanceId,
    location: LOCATION,
    properties: {
      provisioningState,
      ...(instance && { vmId: instance.id, osProfile: { computerName: instance.name } }),
      ...(withView && { instanceView: { statuses: codes.map((code) => ({ code })) } }),
    },
  };
}

export function describeOperation({ id, state, failure, startedAt, endedAt }: Operation) {
  return {
    name: id,
    status: STATUSES[state],
    startTime: new Date(startedAt).toISOString(),
    ...(endedAt !== undefined && { endTime: new Date(endedAt).toISOString() }),
    ...(failure && { error: FAILURES[failure] }),
  };
}
