import type { RequestName } from '../../../model/request-names.ts';
import { isData, type Located, textAt, valueAt } from '../input/record.ts';
import { timeAt } from '../input/time.ts';
import { callerOf, distinct, type Entry, type Fact, numberOf, type RecordedRequest } from './entry.ts';
import {
  asObject,
  factsOfDeployment,
  factsOfRancherCluster,
  markIn,
  pastOfMachine,
  poolOfMachine,
  rancherClusterOf,
} from './read-objects.ts';

const STAGES = ['RequestReceived', 'ResponseStarted', 'Panic', 'ResponseComplete'];
const PLATFORMS: Record<string, string> = {
  'provisioning.cattle.io': 'rancher',
  'cluster.x-k8s.io': 'cluster-api',
  'machine.sapcloud.io': 'gardener',
};
const URI = /\/(?:api|apis\/([^/]+))\/v[^/]+(?:\/namespaces\/([^/]+))?\/([^/?]+)(?:\/([^/?]+))?(?:\/([^/?]+))?/;

interface Call {
  record: Located;
  verb: string;
  name: string;
  subresource?: string;
  isRead: boolean;
  byAutoscaler: boolean;
  sent: unknown;
  /** The object as the server held it after the request. Only the level RequestResponse records it. */
  stored: unknown;
}

type Reading = Partial<Pick<Entry, 'facts' | 'aliases' | 'process'>> & {
  request?: Pick<RecordedRequest, 'name' | 'pool' | 'machine'>;
  past?: Entry[];
};

const READERS = new Map<string, (call: Call) => Reading | undefined>([
  ['provisioning.cattle.io/clusters', readRancherCluster],
  ['cluster.x-k8s.io/machinedeployments', readDeployment],
  ['machine.sapcloud.io/machinedeployments', readDeployment],
  ['cluster.x-k8s.io/machines', readMachine],
  ['machine.sapcloud.io/machines', readMachine],
  ['/nodes', readNode],
  ['/pods', readPod],
  ['coordination.k8s.io/leases', readLease],
]);

/** Reads a Kubernetes audit log of any level. A request is logged once for each stage, and the last stage is used. */
export function readAudit(records: Located[]): Entry[] {
  const stageOf = ({ data }: Located) => STAGES.indexOf(textAt(data, 'stage') ?? '');
  return distinct(records, ({ data }) => textAt(data, 'auditID'), stageOf).flatMap(entriesOf);
}

/** Every stage of a request about a pool counts, since its last stage may show that the earlier ones say nothing. */
export function isAboutScaling(record: Located): boolean {
  const [, group = ''] = URI.exec(textAt(record.data, 'requestURI') ?? '') ?? [];
  return Object.hasOwn(PLATFORMS, group) || entriesOf(record).length > 0;
}

function entriesOf(record: Located): Entry[] {
  const { data } = record;
  const [uri = '', verb = ''] = [textAt(data, 'requestURI'), textAt(data, 'verb')];
  const [, group = '', namespace, resource, named, subresource] = URI.exec(uri) ?? [];
  const read = READERS.get(`${group}/${resource}`) ?? (subresource === 'scale' ? readOtherScale(resource) : undefined);
  if (!read || verb === 'watch' || /[?&]dryRun=/.test(uri)) return [];
  const time =
    timeAt(record, 'requestReceivedTimestamp') ?? timeAt(record, 'stageTimestamp') ?? timeAt(record, 'timestamp');
  if (time === undefined) return [];

  const user = textAt(data, 'impersonatedUser.username') ?? textAt(data, 'user.username') ?? 'an unnamed caller';
  const caller = callerOf(user, textAt(data, 'userAgent'));
  const [sent, response] = [asObject(valueAt(data, 'requestObject')), valueAt(data, 'responseObject')];
  const stored = isData(response) && textAt(response, 'kind') !== 'Status' ? response : undefined;
  const name = named ?? textAt(data, 'objectRef.name') ?? textAt(stored ?? sent, 'metadata.name') ?? '';
  const isRead = verb === 'get' || verb === 'list';
  const reading = read({ record, verb, name, subresource, isRead, byAutoscaler: caller.isAutoscaler, sent, stored });
  if (!reading) return [];

  const { request, past = [], facts = [], ...rest } = reading;
  const action = `${verb} ${resource}${subresource ? `/${subresource}` : ''}`;
  const status = numberOf(valueAt(data, 'responseStatus.code'));
  const platform = PLATFORMS[group];
  const cluster = platform === 'rancher' ? name : rancherClusterOf(stored ?? sent);
  const scope = cluster ? `${namespace}/${cluster}` : namespace;
  return [
    ...past.map((entry) => ({ ...entry, scope: entry.scope ?? scope })),
    {
      time,
      answered: timeAt(record, 'stageTimestamp'),
      record,
      source: 'audit',
      platform,
      scope,
      caller,
      facts,
      ...rest,
      request: request && { ...request, action, status },
    },
  ];
}

/** A write to `status` changes no size, but shows one as a read does. Reads are kept only if they are the autoscaler's. */
function readPool(
  call: Call,
  pool: string | undefined,
  factsOf: (object: unknown, type: 'resized' | 'size-read') => Fact[],
): Reading {
  const { isRead, subresource, sent, stored, byAutoscaler, verb, name } = call;
  if (isRead || subresource === 'status' || verb.startsWith('delete'))
    return {
      facts: factsOf(stored, 'size-read'),
      request: isRead && byAutoscaler ? { name: 'pool.read', pool } : undefined,
    };
  const facts = factsOf(stored ?? sent, 'resized');
  // A patch that does not mention the size leaves it alone, so whatever size the answer shows is somebody else's.
  if (sent && !/"(replicas|machinePools|Scale)"/.test(JSON.stringify(sent)))
    return { facts: factsOf(stored ?? sent, 'size-read') };
  const isLegible = facts.some(({ type }) => type === 'resized');
  return { request: { name: 'pool.write', pool }, facts: isLegible ? facts : [{ type: 'unreadable', pool: name }] };
}

function readRancherCluster(call: Call): Reading {
  return readPool(call, undefined, factsOfRancherCluster);
}

function readDeployment(call: Call): Reading | undefined {
  if (rancherClusterOf(call.stored ?? call.sent)) return undefined;
  return readPool(call, call.name || undefined, (object, type) => factsOfDeployment(object, call.name, type));
}

/** An autoscaler can also size MachineSets and MachinePools. */
const readOtherScale =
  (resource = '') =>
  ({ isRead, byAutoscaler }: Call): Reading | undefined =>
    byAutoscaler && !isRead ? { facts: [{ type: 'foreign', resource }] } : undefined;

function readMachine(call: Call): Reading | undefined {
  const { record, verb, name: machine, subresource, isRead, byAutoscaler, sent, stored } = call;
  if (!machine) return undefined;
  const about = { machine, pool: poolOfMachine(stored ?? sent) };
  const node = textAt(stored, 'status.nodeRef.name');
  const found: Fact[] = markIn(stored) ? [{ type: 'found-marked', ...about }] : [];
  const seen = { past: pastOfMachine(stored, record), aliases: node ? [[machine, node]] : [] };
  const write = (name: RequestName, ...facts: Fact[]) => ({ ...seen, request: { name, ...about }, facts });

  if (verb === 'create') return write('machine.create', { type: 'launched', ...about });
  if (verb === 'delete')
    return write('machine.delete', ...found, { type: byAutoscaler ? 'deleted' : 'taken', ...about });
  if (isRead || subresource) return { ...seen, facts: found };
  // An autoscaler writes to a Machine only to mark or unmark it, so a write without a body is taken as a mark.
  const marks = sent === undefined ? byAutoscaler || undefined : markIn(sent);
  if (marks) return write('machine.mark', { type: 'marked', ...about });
  const unmarks = byAutoscaler && (marks === false || verb === 'update');
  return unmarks ? write('machine.unmark', { type: 'unmarked', ...about }) : { ...seen, facts: found };
}

function readNode({ verb, name: machine, subresource, isRead, byAutoscaler, sent, stored }: Call): Reading | undefined {
  if (!machine || isRead) return undefined;
  const instance = /^aws:.*\/(i-[0-9a-z]+)$/.exec(textAt(stored ?? sent, 'spec.providerID') ?? '')?.[1];
  const aliases = instance ? [[instance, machine]] : [];
  if (verb === 'create') return { aliases, facts: [{ type: 'running', machine }] };
  if (verb === 'delete')
    return { aliases, facts: [{ type: 'gone', machine }], request: { name: 'node.write', machine } };
  if (!byAutoscaler || subresource) return instance ? { aliases } : undefined;
  const closes = /ToBeDeletedByClusterAutoscaler|"unschedulable":true/.test(JSON.stringify(sent ?? {}));
  return { aliases, request: { name: closes ? 'node.cordon' : 'node.write', machine } };
}

function readPod({ verb, subresource, byAutoscaler }: Call): Reading | undefined {
  if (subresource === 'eviction') return { request: { name: 'pod.eviction' } };
  return verb === 'delete' && byAutoscaler ? { request: { name: 'pod.delete' } } : undefined;
}

function readLease({ isRead, byAutoscaler, sent }: Call): Reading | undefined {
  const process = textAt(sent, 'spec.holderIdentity');
  return byAutoscaler && !isRead && process ? { process } : undefined;
}
