import { type InputRecord, ofKind } from '../input/kinds.ts';
import { countAt, countOf, type Data, isTrueAt, listAt, mapAt, textAt, valueAt } from '../input/record.ts';
import { timeAt } from '../input/time.ts';
import { type DescribedPool, limitsIn, type Member, sizeIn, type Taint, type WrittenPool } from './described-pool.ts';

const RANCHER = 'cluster.provisioning.cattle.io/autoscaler-';

/** Reads the worker pools of Rancher's `clusters.provisioning.cattle.io`. */
export function rancherPools(records: readonly InputRecord[]): DescribedPool[] {
  const pools = ofKind(records, 'rancherCluster').flatMap((cluster) =>
    listAt(cluster.data, 'spec.rkeConfig.machinePools')
      .filter((pool) => isTrueAt(pool, 'workerRole'))
      .map((pool): DescribedPool => {
        const record = { ...cluster, data: pool as Data };
        const name = `${textAt(pool, 'name')}`;
        const annotations = mapAt(pool, 'machineDeploymentAnnotations');
        const desired = countAt(record, 'quantity') ?? 1;
        return {
          record,
          platform: 'rancher',
          // Rancher names the pool's MachineDeployment after the cluster and the pool.
          names: [name, `${textAt(cluster.data, 'metadata.name')}-${name}`],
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
      names: [`${textAt(record.data, 'metadata.name')}`],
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

interface Candidate extends Member {
  /** The name of its MachineDeployment, or a name that begins with it. */
  owner: string;
  set?: string;
  created: number;
}

/** Finds each pool's machines among the Machines or, if the files hold none, among the Nodes. */
function withMembers(pools: DescribedPool[], records: readonly InputRecord[]): DescribedPool[] {
  if (pools.length === 0) return [];
  const candidates = candidatesIn(records).sort((a, b) => a.created - b.created);
  const prefixOf = ({ names }: DescribedPool) => `${names.at(-1)}-`;
  const longestFirst = [...pools].sort((a, b) => prefixOf(b).length - prefixOf(a).length);
  const poolOf = ({ owner }: Candidate) => longestFirst.find((pool) => `${owner}-`.startsWith(prefixOf(pool)));
  return pools.map((pool) => {
    const own = candidates.filter((candidate) => poolOf(candidate) === pool);
    const sets = [...new Set(own.map(({ set }) => set))];
    const revisionOf = (set?: string) => (sets.length > 1 ? sets.indexOf(set) + 1 : undefined);
    const members = own.map(({ names, node, set }) => ({ names, node, revision: revisionOf(set) }));
    return { ...pool, members: members.length > 0 ? members : undefined };
  });
}

function candidatesIn(records: readonly InputRecord[]): Candidate[] {
  const nodes = new Map(ofKind(records, 'node').map((node) => [textAt(node.data, 'metadata.name'), node]));
  const createdOf = (record: InputRecord) => timeAt(record, 'metadata.creationTimestamp') ?? 0;
  const machines = ofKind(records, 'machine').filter(({ data }) => !textAt(data, 'metadata.deletionTimestamp'));
  if (machines.length > 0) {
    return machines.map((machine) => {
      const name = `${textAt(machine.data, 'metadata.name')}`;
      const labels = mapAt(machine.data, 'metadata.labels');
      return {
        names: [name],
        node: nodes.get(textAt(machine.data, 'status.nodeRef.name') ?? labels.node),
        owner: labels['cluster.x-k8s.io/deployment-name'] ?? name,
        set: textAt(listAt(machine.data, 'metadata.ownerReferences')[0], 'name'),
        created: createdOf(machine),
      };
    });
  }
  return [...nodes].map(([nodeName, node]) => {
    const marks = { ...mapAt(node.data, 'metadata.labels'), ...mapAt(node.data, 'metadata.annotations') };
    const name = marks['cluster.x-k8s.io/machine'] ?? marks['node.gardener.cloud/machine-name'] ?? `${nodeName}`;
    const set = marks['cluster.x-k8s.io/owner-name'];
    return { names: [name], node, owner: set ?? name, set, created: createdOf(node) };
  });
}
