import type { Resource } from '../kubernetes/resource.ts';
import type { DeletePolicy, Scalable, Strategy, Template } from '../pool.ts';

export type Version = 'v1beta1' | 'v1beta2';

export const INFRASTRUCTURE_GROUP = 'infrastructure.cluster.x-k8s.io';

export interface MachineSpec {
  version?: string;
  providerID?: string;
  bootstrap?: { dataSecretName?: string };
  infrastructureRef: { kind: string; name: string };
  /** v1beta1 */
  nodeDrainTimeout?: string;
  /** v1beta2 */
  deletion?: { nodeDrainTimeoutSeconds?: number };
}

export type Deployment = Scalable<{
  clusterName: string;
  /** v1beta1 */
  strategy?: { rollingUpdate?: Strategy };
  /** v1beta2 */
  rollout?: { strategy?: { rollingUpdate?: Strategy } };
  deletion?: { order?: DeletePolicy };
}>;

export type CoreMachine = Resource<
  MachineSpec,
  { phase?: string; nodeRef?: { name: string }; observedGeneration?: number }
>;
export type InfrastructureMachine = Resource<{ providerID?: string }>;
export type InfrastructureTemplate = Resource<{ template?: Template }>;
