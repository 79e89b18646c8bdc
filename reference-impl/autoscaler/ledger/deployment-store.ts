import { type Context, requiredVariable } from '../context.ts';
import type { CustomObject } from '../kubernetes.ts';
import { templateFromAnnotations } from '../node-template.ts';
import { createMachines, DELETE_MACHINE, type Mark } from './machines.ts';
import { type PoolStore, parseLimits, readLedger, withLedger } from './pool-store.ts';

interface Scalable extends CustomObject {
  spec: { replicas?: number };
  status?: { replicas?: number };
}

interface Dialect {
  apiVersion(): Promise<string>;
  /** The label that holds the deployment's name on its sets and machines. */
  poolLabel: string;
  /** The prefix of the annotations `min-size` and `max-size`. */
  limitPrefix: string;
  mark: Mark;
}

/** A pool is a MachineDeployment. It is written whole, since its `scale` subresource could not carry the ledger. */
function deploymentStore({ environment, kubernetes }: Context, dialect: Dialect): PoolStore {
  const namespace = requiredVariable(environment, 'SCALESAFE_NAMESPACE');
  const selectorOf = (pool: string) => `${dialect.poolLabel}=${pool}`;
  let apiVersion: string | undefined;

  async function collection<T extends CustomObject>(plural: string) {
    apiVersion ??= await dialect.apiVersion();
    return kubernetes.collection<T>(apiVersion, namespace, plural);
  }

  return {
    machines: createMachines(() => collection('machines'), selectorOf, dialect.mark),
    async readPool(pool) {
      const deployments = await collection<Scalable>('machinedeployments');
      const deployment = await deployments.read(pool);
      const limit = (name: string) => deployment?.metadata.annotations?.[dialect.limitPrefix + name];
      const limits = parseLimits(limit('min-size'), limit('max-size'));
      if (!deployment || !limits) return undefined;
      const state = { desired: deployment.spec.replicas ?? 0, decremented: readLedger(deployment, pool) };
      return {
        ...limits,
        ...state,
        template: templateFromAnnotations(deployment.metadata.annotations),
        write: ({ desired = state.desired, decremented = state.decremented }) =>
          deployments.replace(
            withLedger({ ...deployment, spec: { ...deployment.spec, replicas: desired } }, pool, decremented),
          ),
      };
    },
    async isRollingOut(pool, owners) {
      const sets = await (await collection<Scalable>('machinesets')).list(selectorOf(pool));
      const active = sets.filter(({ spec, status }) => spec.replicas || status?.replicas);
      return new Set([...owners, ...active.map(({ metadata }) => metadata.name)]).size > 1;
    },
  };
}

export function clusterApiStore(context: Context): PoolStore {
  return deploymentStore(context, {
    apiVersion: () => context.kubernetes.preferredVersion('cluster.x-k8s.io'),
    poolLabel: 'cluster.x-k8s.io/deployment-name',
    limitPrefix: 'cluster.x-k8s.io/cluster-api-autoscaler-node-group-',
    mark: DELETE_MACHINE,
  });
}

export function gardenerStore(context: Context): PoolStore {
  return deploymentStore(context, {
    apiVersion: async () => 'machine.sapcloud.io/v1alpha1',
    poolLabel: 'name',
    limitPrefix: 'scalesafe.dev/',
    mark: { key: 'machinepriority.machine.sapcloud.io', value: '1', isSet: (value) => value === '1' },
  });
}
