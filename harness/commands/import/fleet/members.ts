import { type InputRecord, ofKind } from '../input/kinds.ts';
import { listAt, mapAt, textAt } from '../input/record.ts';
import { timeAt } from '../input/time.ts';
import type { DescribedPool, Member } from './described-pool.ts';

interface Candidate extends Member {
  /** The labels and annotations that say whose it is. */
  marks: Record<string, string>;
  namespace?: string;
  set?: string;
  created: number;
  isLeaving?: boolean;
}

/** A MachineSet's name is this much of `<its MachineDeployment>-`, and then five random characters. */
const SET_PREFIX_LENGTH = 58;

/** Finds each pool's machines among the Machines or, if the files hold none, among the Nodes. */
export function withMembers(pools: DescribedPool[], records: readonly InputRecord[]): DescribedPool[] {
  if (pools.length === 0) return [];
  const candidates = candidatesIn(records).sort((a, b) => a.created - b.created);
  return pools.map((pool) => {
    const all = candidates.filter((candidate) => belongsTo(pool, candidate));
    const own = all.filter(({ isLeaving }) => !isLeaving);
    const sets = [...new Set(own.map(({ set }) => set))];
    const revisionOf = (set?: string) => (sets.length > 1 ? sets.indexOf(set) + 1 : undefined);
    const members = own.map(({ names, node, set }) => ({ names, node, revision: revisionOf(set) }));
    const losses = all.length > own.length ? [`starts without its ${all.length - own.length} being deleted`] : [];
    return { ...pool, members: members.length > 0 ? members : undefined, losses };
  });
}

/** Names are compared whole, since `web` begins the names of all that belongs to `web-gpu`. */
function belongsTo(pool: DescribedPool, { marks, namespace, set, names: [name = ''] }: Candidate): boolean {
  const differ = (one?: string, other?: string) => one !== undefined && other !== undefined && one !== other;
  if (differ(pool.scope, namespace) || differ(pool.cluster, marks['cluster.x-k8s.io/cluster-name'])) return false;
  const rancherPool = marks['rke.cattle.io/rke-machine-pool-name'];
  if (pool.platform === 'rancher' && rancherPool) return rancherPool === pool.names[0];
  const deployment = pool.names.at(-1);
  const labelled = pool.platform === 'gardener' ? marks.name : marks['cluster.x-k8s.io/deployment-name'];
  if (labelled) return labelled === deployment;
  if ('cluster.x-k8s.io/control-plane' in marks || differ(marks['cluster.x-k8s.io/owner-kind'], 'MachineSet'))
    return false;
  const setName = set ?? withoutSuffix(name);
  return withoutSuffix(setName) === deployment || setName.slice(0, -5) === `${deployment}-`.slice(0, SET_PREFIX_LENGTH);
}

const withoutSuffix = (name: string) => name.replace(/-[^-]*$/, '');

function candidatesIn(records: readonly InputRecord[]): Candidate[] {
  const nodes = new Map(ofKind(records, 'node').map((node) => [textAt(node.data, 'metadata.name'), node]));
  const createdOf = (record: InputRecord) => timeAt(record, 'metadata.creationTimestamp') ?? 0;
  const machines = ofKind(records, 'machine');
  if (machines.length > 0) {
    return machines.map((machine) => {
      const marks = mapAt(machine.data, 'metadata.labels');
      return {
        names: [`${textAt(machine.data, 'metadata.name')}`],
        node: nodes.get(textAt(machine.data, 'status.nodeRef.name') ?? marks.node),
        marks,
        namespace: textAt(machine.data, 'metadata.namespace'),
        set: textAt(listAt(machine.data, 'metadata.ownerReferences')[0], 'name'),
        created: createdOf(machine),
        isLeaving: textAt(machine.data, 'metadata.deletionTimestamp') !== undefined,
      };
    });
  }
  return [...nodes].map(([nodeName, node]) => {
    // On a Node, `name` is the user's own label, and not Gardener's.
    const { name: _, ...marks } = {
      ...mapAt(node.data, 'metadata.labels'),
      ...mapAt(node.data, 'metadata.annotations'),
    };
    const name = marks['cluster.x-k8s.io/machine'] ?? marks['node.gardener.cloud/machine-name'] ?? `${nodeName}`;
    const [namespace, set] = [marks['cluster.x-k8s.io/cluster-namespace'], marks['cluster.x-k8s.io/owner-name']];
    return { names: [name], node, marks, namespace, set, created: createdOf(node) };
  });
}
