import type { KubeObject } from '../kubernetes/api.ts';
import type { Kind } from '../kubernetes/object-cache.ts';

const kind = (name: string, resource: string): Kind => ({
  apiVersion: 'machine.sapcloud.io/v1alpha1',
  kind: name,
  resource,
});

export const DEPLOYMENTS = kind('MachineDeployment', 'machinedeployments');
export const SETS = kind('MachineSet', 'machinesets');
export const MACHINES = kind('Machine', 'machines');

export const CONTROLLER_FINALIZER = 'machine.sapcloud.io/machine-controller';
export const PRIORITY = 'machinepriority.machine.sapcloud.io';
/** On a deployment: the machines that Gardener's autoscaler wants removed, each as `name` or `name~time`. */
export const TRIGGER_DELETION = 'node.machine.sapcloud.io/trigger-deletion-by-mcm';
export const REVISION = 'deployment.kubernetes.io/revision';

export interface MachineSpec {
  class: { kind: string; name: string };
  providerID?: string;
  healthTimeout?: string;
  [field: string]: unknown;
}

export interface Machine extends KubeObject {
  spec: MachineSpec;
  status?: {
    node?: string;
    currentStatus?: { phase?: string; lastUpdateTime?: string | null; preserveExpiryTime?: string };
  };
}

/** A MachineDeployment or a MachineSet. */
export interface Scalable extends KubeObject {
  spec: {
    replicas?: number;
    template: { spec: MachineSpec };
    strategy?: { rollingUpdate?: { maxSurge?: number; maxUnavailable?: number } };
    [field: string]: unknown;
  };
  status?: { observedGeneration?: number };
}

export const poolOf = ({ metadata }: KubeObject) => metadata.labels?.name ?? '';
export const phaseOf = (machine: Machine) => machine.status?.currentStatus?.phase;
