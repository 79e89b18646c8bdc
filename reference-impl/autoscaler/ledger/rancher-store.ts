import { type Context, requiredVariable } from '../context.ts';
import { type CustomObject, connectKubernetes } from '../kubernetes.ts';
import { createMachines, DELETE_MACHINE, type MachineObject } from './machines.ts';
import { type PoolStore, parseLimits, readLedger, withLedger } from './pool-store.ts';

const LIMIT_PREFIX = 'cluster.provisioning.cattle.io/autoscaler-';

interface MachinePool {
  name: string;
  quantity?: number;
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
      const limit = (name: string) => entry?.machineDeploymentAnnotations?.[LIMIT_PREFIX + name];
      const limits = parseLimits(limit('min-size'), limit('max-size'));
      if (!cluster || entry?.quantity === undefined || !limits) return undefined;
      const state = { desired: entry.quantity, decremented: readLedger(cluster, pool) };
      return {
        ...limits,
        ...state,
        write: ({ desired = state.desired, decremented = state.decremented }) =>
          clusters.replace(withLedger(withQuantity(cluster, pool, desired), pool, decremented)),
      };
    },
    isRollingOut: async (_pool, owners) => owners.length > 1,
  };
}
