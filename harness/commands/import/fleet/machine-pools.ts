import { type InputRecord, ofKind } from '../input/kinds.ts';
import {
  countAt,
  countOf,
  type Data,
  isTrueAt,
  listAt,
  mapAt,
  requiredTextAt,
  textAt,
  valueAt,
} from '../input/record.ts';
import { type DescribedPool, limitsIn, sizeIn, type Taint, type WrittenPool } from './described-pool.ts';
import { withMembers } from './members.ts';

const RANCHER = 'cluster.provisioning.cattle.io/autoscaler-';

/** Reads the worker pools of Rancher's `clusters.provisioning.cattle.io`. */
export function rancherPools(records: readonly InputRecord[]): DescribedPool[] {
  const pools = ofKind(records, 'rancherCluster').flatMap((cluster) =>
    listAt(cluster.data, 'spec.rkeConfig.machinePools')
      .filter((pool) => isTrueAt(pool, 'workerRole'))
      .map((pool): DescribedPool => {
        const record = { ...cluster, data: pool as Data };
        const name = requiredTextAt(record, 'name');
        const annotations = mapAt(pool, 'machineDeploymentAnnotations');
        const desired = countAt(record, 'quantity') ?? 1;
        return {
          record,
          platform: 'rancher',
          // Rancher names the pool's MachineDeployment after the cluster and the pool.
          names: [name, `${textAt(cluster.data, 'metadata.name')}-${name}`],
          scope: textAt(cluster.data, 'metadata.namespace'),
          cluster: textAt(cluster.data, 'metadata.name'),
          settings: {
            ...limitsIn(annotations, RANCHER, record),
            desired,
            ...strategyOf(valueAt(pool, 'rollingUpdate'), desired, record),
            machineSize: sizeIn(annotations, `${RANCHER}resource-`),
            labels: mapAt(pool, 'labels'),
            taints: listAt(pool, 'taints') as Taint[],
            drainTimeout: unlessZero(textAt(pool, 'drainBeforeDeleteTimeout')),
          },
        };
      }),
  );
  return withMembers(pools, records);
}

/** Reads the MachineDeployments of Cluster API, in v1beta1 or v1beta2, and of Gardener. */
export function machineDeployments(records: readonly InputRecord[]): DescribedPool[] {
  const pools = ofKind(records, 'machineDeployment').map((record): DescribedPool => {
    const spec = valueAt(record.data, 'spec');
    const template = valueAt(spec, 'template.spec');
    const annotations = mapAt(record.data, 'metadata.annotations');
    const desired = countAt(record, 'spec.replicas') ?? 1;
    const rolling = valueAt(spec, 'strategy.rollingUpdate') ?? valueAt(spec, 'rollout.strategy.rollingUpdate');
    const drainSeconds = textAt(template, 'deletion.nodeDrainTimeoutSeconds');
    const zone = textAt(template, 'failureDomain');
    return {
      record,
      platform: textAt(record.data, 'apiVersion')?.startsWith('machine.sapcloud.io/') ? 'gardener' : 'cluster-api',
      names: [requiredTextAt(record, 'metadata.name')],
      scope: textAt(record.data, 'metadata.namespace'),
      cluster: textAt(spec, 'clusterName'),
      tags: mapAt(record.data, 'metadata.labels'),
      settings: {
        ...limitsIn(annotations, 'cluster.x-k8s.io/cluster-api-autoscaler-node-group-', record),
        desired,
        ...strategyOf(rolling, desired, record),
        deletePolicy: (textAt(rolling, 'deletePolicy') ??
          textAt(spec, 'deletion.order')) as WrittenPool['deletePolicy'],
        machineSize: sizeIn(annotations, 'capacity.cluster-autoscaler.kubernetes.io/'),
        zones: zone ? [zone] : undefined,
        healthTimeout: textAt(template, 'healthTimeout'),
        preserveMax: countAt(record, 'spec.autoPreserveFailedMachineMax'),
        preserveTimeout: textAt(template, 'machinePreserveTimeout'),
        drainTimeout: unlessZero(
          drainSeconds
            ? `${drainSeconds}s`
            : (textAt(template, 'nodeDrainTimeout') ?? textAt(template, 'drainTimeout')),
        ),
      },
    };
  });
  return withMembers(pools, records);
}

const unlessZero = (duration?: string) => (/[1-9]/.test(duration ?? '') ? duration : undefined);

/** As in a Deployment, a percentage is rounded up for the surge and down for the unavailable machines. */
function strategyOf(rolling: unknown, desired: number, record: InputRecord) {
  const read = (key: string, round: (share: number) => number) => {
    const text = textAt(rolling, key);
    if (text === undefined) return undefined;
    return text.endsWith('%')
      ? round((countOf(text.slice(0, -1), key, record) * desired) / 100)
      : countOf(text, key, record);
  };
  const [maxSurge, maxUnavailable] = [read('maxSurge', Math.ceil), read('maxUnavailable', Math.floor)];
  return { maxSurge, maxUnavailable: maxSurge === 0 && !maxUnavailable ? 1 : maxUnavailable };
}
