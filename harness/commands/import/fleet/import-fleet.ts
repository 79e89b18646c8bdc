import { isMap, isScalar, isSeq, visit, Document as Yaml } from 'yaml';
import type { Given } from '../../../contract/given.ts';
import { readContract } from '../../../contract/read-contract.ts';
import type { Role } from '../../../model/event.ts';
import { UsageError } from '../../../model/usage-error.ts';
import { counted } from '../../../reports/html/counted.ts';
import type { Source } from '../../../system/files/read-yaml.ts';
import type { Flag } from '../controller/command-line.ts';
import { type InputRecord, ofKind } from '../input/kinds.ts';
import { isData, placeOf, problemIn, textAt } from '../input/record.ts';
import type { Names } from '../names.ts';
import { autoScalingGroups } from './auto-scaling-groups.ts';
import type { DescribedPool, WrittenGiven } from './described-pool.ts';
import { machineDeployments, rancherPools } from './machine-pools.ts';
import { managedDeployments, managedGroups } from './managed-pools.ts';
import { nodePools } from './node-pools.ts';
import { podsByNode } from './workload.ts';
import { type PoolContext, writePool } from './write-pool.ts';

export interface ImportedFleet {
  text: string;
  given: Given;
  platform: string;
  notes: string[];
}

/** The controller that was imported with the fleet. */
interface Manager {
  role?: Role;
  platform?: string;
  flags: readonly Flag[];
}

const SELECTIONS: Record<string, typeof managedGroups> = { aws: managedGroups, 'cluster-api': managedDeployments };

/** Writes the user's pools as a contract in which nothing happens, so that `run` and `lint` take the file too. */
export function importFleet(all: readonly InputRecord[], names: Names, manager?: Manager): ImportedFleet | undefined {
  // Two exports may hold one object, and then the later file wins.
  const objects = ofKind(all, 'node', 'pod', 'budget', 'machine', 'nodeClaim');
  const records = [
    ...ofKind(all, 'group', 'rancherCluster', 'machineDeployment', 'nodePool'),
    ...new Map(objects.map((record) => [keyOf(record) ?? record, record])).values(),
  ];
  const notes: string[] = [];
  const described = choosePools(records, manager, notes);
  const platform = described[0]?.platform;
  if (!platform) return undefined;
  const role = manager?.role ?? likelyRole(platform, described);
  const budgets: NonNullable<WrittenGiven['budgets']> = {};
  const context: PoolContext = {
    role,
    names,
    pods: podsByNode(records, role),
    note: (text) => notes.push(text),
    appOf({ realName, allows }) {
      const app = names.of('app', realName);
      budgets[app] = { app, maxUnavailable: allows };
      return app;
    },
  };
  const pools = described.map((pool) => writePool(pool, context));
  notes.push(...leftOut(records, described));
  const unused = ofKind(records, 'budget').length - Object.keys(budgets).length;
  if (unused > 0)
    notes.push(`Left out ${unused} of the budgets: each machine keeps only the strictest that covers its pods.`);
  const document = withoutEmpty({
    apiVersion: 'scalesafe/v1',
    kind: 'Contract',
    name: 'imported/fleet',
    summary: 'The invariants hold when the controller is left alone with this fleet.',
    role,
    given: { pools: Object.fromEntries(pools), budgets },
    steps: ['settle'],
  });
  const recordOf = (name: unknown) =>
    (described[pools.findIndex(([one]) => one === name)] ?? described[0])?.record as InputRecord;
  // The contract's own checks decide what is valid, and their messages are shown at the user's description of the pool.
  const source: Source = {
    file: recordOf('').file,
    data: document,
    lineOf: (path) => recordOf(path[2]).line,
    error: (problems) =>
      new UsageError(problems.map(({ path, message }) => `${placeOf(recordOf(path[2]))}: ${message}`).join('\n')),
  };
  return { text: textOf(document), given: readContract(source)[0]?.given as Given, platform, notes };
}

function likelyRole(platform: string, pools: readonly DescribedPool[]): Role {
  if (platform === 'karpenter') return 'provisioner';
  const hasLimits = pools.some(({ settings }) => settings.max !== undefined);
  return hasLimits || platform === 'rancher' ? 'autoscaler' : 'machine-controller';
}

function choosePools(records: readonly InputRecord[], manager: Manager | undefined, notes: string[]): DescribedPool[] {
  const all = [nodePools, autoScalingGroups, rancherPools, machineDeployments].flatMap((read) => read(records));
  const [first] = all;
  if (!first) return [];
  const platform = manager?.platform ?? first.platform;
  // Two exports may describe one pool, and then the later file wins.
  const onPlatform = [
    ...new Map(all.filter((pool) => pool.platform === platform).map((pool) => [identityOf(pool), pool])).values(),
  ];
  if (onPlatform.length === 0)
    throw problemIn(
      first.record,
      `this pool is on ${first.platform}, but the controller is for ${platform}. Import them separately.`,
    );
  if (all.some((pool) => pool.platform !== platform)) notes.push(`Left out the pools that are not on ${platform}.`);

  const managed = SELECTIONS[platform]?.(onPlatform, manager?.flags ?? []) ?? onPlatform;
  if (managed.length === 0)
    throw problemIn(
      first.record,
      "the controller's --nodes and --node-group-auto-discovery select none of these pools. Are the files from one cluster?",
    );
  if (managed.length < onPlatform.length)
    notes.push(
      `Left out ${onPlatform.length - managed.length} of the pools, which the controller's flags do not select.`,
    );
  const twin = managed.find((pool, at) => managed.findIndex(({ names }) => names[0] === pool.names[0]) < at);
  if (twin) throw problemIn(twin.record, `two clusters have a pool "${twin.names[0]}". Export one cluster at a time.`);
  const clusters = new Set(managed.flatMap(({ cluster }) => cluster ?? [])).size;
  if (clusters > 1)
    notes.push(`The pools are from ${clusters} clusters, and here they are in one. Export one at a time.`);
  return managed;
}

function keyOf({ kind, data }: InputRecord): string | undefined {
  const name = textAt(data, 'metadata.name');
  return name && `${kind} ${textAt(data, 'metadata.namespace')} ${name}`;
}

const identityOf = ({ names, scope }: DescribedPool) => `${scope} ${names}`;

/** What the files hold that found no place in the fleet. */
function leftOut(records: readonly InputRecord[], pools: readonly DescribedPool[]): string[] {
  const placed = new Set(pools.flatMap(({ members = [] }) => members.map(({ node }) => node)));
  const strays = ofKind(records, 'node').filter((node) => !placed.has(node)).length;
  const pods = ofKind(records, 'pod').map(({ data }) => data);
  const pending = pods.filter(
    (pod) => textAt(pod, 'status.phase') === 'Pending' && !textAt(pod, 'spec.nodeName'),
  ).length;
  const namespaces = new Set(pods.map((pod) => textAt(pod, 'metadata.namespace')));
  return [
    strays > 0 && `Left out ${strays} of the Nodes, with their pods: they are not machines in service of these pools.`,
    pending > 0 && `Left out ${counted(pending, 'pending pod')}. The step \`workload\` adds such pods.`,
    pods.length > 1 &&
      namespaces.size === 1 &&
      'All the pods are from one namespace, so the machines may look emptier than they are. Export pods with -A.',
  ].filter((note) => note !== false);
}

function withoutEmpty(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutEmpty);
  if (!isData(value)) return value;
  const isEmpty = (item: unknown) => item === undefined || (item instanceof Object && Object.keys(item).length === 0);
  const entries = Object.entries(value).map(([key, item]) => [key, withoutEmpty(item)]);
  return Object.fromEntries(entries.filter(([, item]) => !isEmpty(item)));
}

/** YAML with a line for each setting of a pool, and for each machine. */
function textOf(document: unknown): string {
  const yaml = new Yaml(document, { aliasDuplicateObjects: false });
  visit(yaml, {
    Pair(_, { key, value }, path) {
      if (path.length !== 8 || !isScalar(key)) return;
      const collections = key.value === 'machines' && isSeq(value) ? value.items : [value];
      for (const one of collections) if (isMap(one) || isSeq(one)) one.flow = true;
    },
  });
  return yaml.toString({ lineWidth: 0 }).replaceAll('[ ', '[').replaceAll(' ]', ']');
}
