import type { Instance } from '../cloud/cloud.ts';
import type { ObjectMeta } from '../kubernetes/api.ts';
import { providerIdOf } from './provider-id.ts';
import type { MachineForm } from './run-machines.ts';

export const DELETE_MACHINE = 'cluster.x-k8s.io/delete-machine';
export const DEPLOYMENT_LABEL = 'cluster.x-k8s.io/deployment-name';
export const MACHINE_ANNOTATION = 'cluster.x-k8s.io/machine';

const PHASES = { pending: 'Provisioning', running: 'Running', terminating: 'Deleting' };

/** A Cluster API Machine with the fields that autoscalers read. Rancher's machines are these too. */
export function clusterApiForm(options: {
  clusterName: string;
  metadata(instance: Instance): Partial<ObjectMeta>;
  nodeName(machine: string): string;
}): MachineForm {
  return {
    draft: (instance) => ({
      metadata: { ...options.metadata(instance), name: instance.name },
      spec: { clusterName: options.clusterName },
    }),
    state({ name, state }) {
      if (state !== 'running') return { status: { phase: PHASES[state] } };
      return {
        object: { spec: { providerID: providerIdOf(name) } },
        status: { phase: PHASES[state], nodeRef: { kind: 'Node', name: options.nodeName(name) } },
      };
    },
  };
}
