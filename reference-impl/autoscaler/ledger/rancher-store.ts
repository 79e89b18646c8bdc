import { type Context, requiredVariable } from '../context.ts';
import { type CustomObject, connectKubernetes } from '../kubernetes.ts';
import { nodeTemplate } from '../node-template.ts';
import type { Taint } from '../taints.ts';
import { createMachines, DELETE_MACHINE, type MachineObject } from './machines.ts';
import { type PoolStore, parseLimits, readLedger, withLedger } from './pool-store.ts';

const ANNOTATION_PREFIX = 'cluster.provisioning.cattle.io/autoscaler-';

interface MachinePool {
  name: string;
  quantity?: number;
  labels?: Record<string, string>;
  taints?: Taint[];
  machineDeploymentAnnotations?: Record<string, string>;
}

interface Cluster extends CustomObject {
  spec: { rkeConfig?: { machinePools?: MachinePool[] } };
}

function withQuantity(cluster: Cluster, name: string, quantity: number): Cluster {
  const { rkeConfig } = cluster.spec;
  const machinePools = rkeConfig?.machinePools?.map((pool) => (pool.name === name ? { ...pool, quantity } : pool));
  return { ...cluster, spec: { ...cluster.spec, rkeConfig: { ...rkeConfig, machinePools } } };
}

/** A pool is an entry in one provisioning Cluster, on Rancher's own Kubernetes API. */
export function rancherStore({ environment }: Context): PoolStore {
  const setting = (name: string) => requiredVariable(environment, name);
  const rancher = connectKubernetes(environment, { server: setting('RANCHER_URL'), token: setting('RANCHER_TOKEN') });
  const clusterName = setting('RANCHER_CLUSTER_NAME');
  const namespace = setting('RANCHER_CLUSTER_NAMESPACE');
  const clusters = rancher.collection<Cluster>('provisioning.cattle.io/v1', namespace, 'clusters');
  const machines = rancher.collection<MachineObject>('cluster.x-k8s.io/v1beta1', namespace, 'machines');
  const selectorOf = (pool: string) => `cluster.x-k8s.io/deployment-name=${clusterName}-${pool}`;

  return {
    machines: createMachines(async () => machines, selectorOf, DELETE_MACHINE),
    async readPool(pool) {
      const cluster = await clusters.read(clusterName);
      const entry = cluster?.spec.rkeConfig?.machinePools?.find(({ name }) => name === pool);
      const stated = (name: string) => entry?.machineDeploymentAnnotations?.[ANNOTATION_PREFIX + name];
      const limits = parseLimits(stated('min-size'), stated('max-size'));
      if (!cluster || entry?.quantity === undefined || !limits) return undefined;
      const state = { desired: entry.quantity, decremented: readLedger(cluster, pool) };
      return {
        ...limits,
        ...state,
        template: nodeTemplate({ ...entry, cpu: stated('resource-cpu'), memory: stated('resource-memory') }),
        write: ({ desired = state.desired, decremented = state.decremented }) =>
          clusters.replace(withLedger(withQuantity(cluster, pool, desired), pool, decremented)),
      };
    },
    isRollingOut: async (_pool, owners) => owners.length > 1,
  };
}
