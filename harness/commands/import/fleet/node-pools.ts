import { resourcesOf } from '../../../../fakes/kubernetes/actors/quantities.ts';
import { type InputRecord, ofKind } from '../input/kinds.ts';
import { countOf, listAt, mapAt, problemIn, requiredTextAt, textAt, valueAt } from '../input/record.ts';
import { timeAt } from '../input/time.ts';
import { type DescribedPool, instanceIdIn, type Member, type Taint } from './described-pool.ts';

const labelOf = (record: InputRecord | undefined, key: string) => mapAt(record?.data, 'metadata.labels')[key];
const isLeaving = ({ data }: InputRecord) => textAt(data, 'metadata.deletionTimestamp') !== undefined;

/** Reads Karpenter's NodePools, with their NodeClaims or, if the files hold none, their Nodes. */
export function nodePools(records: readonly InputRecord[]): DescribedPool[] {
  const [nodes, claims] = [ofKind(records, 'node'), ofKind(records, 'nodeClaim')];
  const nodeOf = new Map(nodes.map((node) => [instanceIdIn(node, 'spec.providerID'), node]));
  const createdOf = (record: InputRecord) => timeAt(record, 'metadata.creationTimestamp') ?? 0;
  return ofKind(records, 'nodePool').map((record) => {
    const name = requiredTextAt(record, 'metadata.name');
    const template = valueAt(record.data, 'spec.template');
    const all = (claims.length > 0 ? claims : nodes).filter((one) => labelOf(one, 'karpenter.sh/nodepool') === name);
    const idOf = (one: InputRecord) => instanceIdIn(one, one.kind === 'node' ? 'spec.providerID' : 'status.providerID');
    const own = all.filter((one) => idOf(one) && !isLeaving(one)).sort((a, b) => createdOf(a) - createdOf(b));
    const drifted = own.filter(isDrifted);
    const members = own.map(
      (one): Member => ({
        names: [`${idOf(one)}`, `${textAt(one.data, 'metadata.name')}`],
        node: nodeOf.get(idOf(one)),
        zone: labelOf(one, 'topology.kubernetes.io/zone'),
        spot: labelOf(one, 'karpenter.sh/capacity-type') === 'spot' || undefined,
        revision: drifted.length > 0 && !drifted.includes(one) ? 2 : undefined,
      }),
    );
    const { limit, losses } = limitOf(record, own);
    return {
      record,
      platform: 'karpenter',
      names: [name],
      settings: {
        ...limit,
        maxDisrupted: budgetOf(record, own.length),
        drainTimeout: textAt(template, 'spec.terminationGracePeriod'),
        labels: mapAt(template, 'metadata.labels'),
        taints: listAt(template, 'spec.taints') as Taint[],
      },
      members,
      losses: [
        ...losses,
        claims.length + nodes.length === 0 && 'starts empty, since the files hold no NodeClaims or Nodes',
        all.length > own.length && `starts without its ${all.length - own.length} that are unlaunched or being deleted`,
        drifted.length > 0 &&
          drifted.length === own.length &&
          'has only drifted machines. The step `rollout` does that',
        ...disruptionLosses(record),
      ].filter((loss) => loss !== false),
    };
  });
}

const isDrifted = ({ data }: InputRecord) =>
  listAt(data, 'status.conditions').some(
    (one) => textAt(one, 'type') === 'Drifted' && textAt(one, 'status') === 'True',
  );

/** The machines of a pool are all as large as its largest here, so a limit on CPUs is restated as the room that it left. */
function limitOf(record: InputRecord, machines: InputRecord[]) {
  const { nodes, cpu, ...others } = mapAt(record.data, 'spec.limits');
  const losses = Object.keys(others).length > 0 ? ['has limits other than on nodes and CPUs, and here none'] : [];
  // A limit is a quantity, which the server may spell as `1k`.
  const amountOf = (quantity: string) => resourcesOf({ cpu: quantity }).cpu / 1000;
  const invalid = [nodes, cpu].find((quantity) => quantity !== undefined && !amountOf(quantity) && quantity !== '0');
  if (invalid !== undefined) throw problemIn(record, `the limit "${invalid}" is not a quantity, such as 100 or 1k.`);
  const byNodes = nodes === undefined ? undefined : amountOf(nodes);
  if (cpu === undefined) return { limit: { max: byNodes }, losses };

  const sizes = machines.map(({ data }) => resourcesOf(mapAt(data, 'status.capacity'))).filter((size) => size.cpu > 0);
  const largest =
    sizes.sort((a, b) => b.cpu - a.cpu || b.memory - a.memory)[0] ?? resourcesOf({ cpu: 4, memory: '16Gi' });
  const room = amountOf(cpu) * 1000 - sizes.reduce((sum, size) => sum + size.cpu, 0);
  const max = machines.length + Math.max(0, Math.floor(room / largest.cpu));
  if (byNodes !== undefined && byNodes <= max) return { limit: { max: byNodes }, losses };
  return { limit: { max, limitOn: 'cpu' as const }, losses };
}

const isConditional = (budget: unknown) =>
  valueAt(budget, 'schedule') !== undefined || listAt(budget, 'reasons').length > 0;

/** The strictest of the budgets that always apply. Karpenter rounds a share up, and its default is a tenth. */
function budgetOf(record: InputRecord, machines: number): number | undefined {
  const budgets = valueAt(record.data, 'spec.disruption.budgets')
    ? listAt(record.data, 'spec.disruption.budgets')
    : [{}];
  const allowed = budgets
    .filter((budget) => !isConditional(budget))
    .map((budget) => {
      const text = textAt(budget, 'nodes') ?? '10%';
      const count = countOf(text.replace(/%$/, ''), 'the nodes of a budget', record);
      return text.endsWith('%') ? Math.ceil((count * Math.max(1, machines)) / 100) : count;
    });
  return allowed.length > 0 ? Math.min(...allowed) : undefined;
}

function disruptionLosses({ data }: InputRecord): (string | false)[] {
  const disruption = valueAt(data, 'spec.disruption');
  const waits = !/^0[hms]?$/.test(textAt(disruption, 'consolidateAfter') ?? '0s');
  return [
    (waits || textAt(disruption, 'consolidationPolicy') === 'WhenEmpty') &&
      'holds consolidation back, and here any underused machine may go at once',
    listAt(disruption, 'budgets').some(isConditional) && 'has budgets for certain hours or reasons, and here none',
    valueAt(data, 'spec.replicas') !== undefined && 'has a fixed number of replicas, and here follows demand',
  ];
}
