import { type Given, poolsOf } from '../../../contract/given.ts';
import { type InputRecord, ofKind } from '../input/kinds.ts';
import type { Names } from '../names.ts';
import { type Entry, type Fact, isAboutMachine, succeeded } from './entry.ts';
import { readActivities } from './read-activities.ts';
import { readAudit } from './read-audit.ts';
import { readCloudTrail } from './read-cloudtrail.ts';
import { pastOfMachine } from './read-objects.ts';

/** All of a user's records as one list, oldest first, with made-up names and each happening once. */
export interface Log {
  entries: Entry[];
  platform?: string;
  /** How many requests to AWS were left out, because the pools are Kubernetes objects. */
  passedOver: number;
  /** The time of the first record. Earlier entries describe the starting fleet. */
  start: number;
}

/** How far apart CloudTrail and an activity may date one request. */
const SAME_REQUEST_MS = 5000;
/** How soon Auto Scaling acts on a lowered size, with room to spare. */
const REACTION_MS = 120_000;

/** AWS dates its records to the second. Within one second, they are put in the order in which one leads to the next. */
const CAUSAL_ORDER: Fact['type'][][] = [
  ['launched'],
  ['running'],
  ['protected', 'marked'],
  ['deleted', 'resized', 'unreadable', 'limits'],
  ['launch-failed', 'taken'],
  ['gone'],
];

export function readLog(records: InputRecord[], names: Names, given?: Given): Log {
  const logged = [
    ...joinSources(readCloudTrail(ofKind(records, 'cloudtrail')), readActivities(ofKind(records, 'activity'))),
    ...readAudit(ofKind(records, 'audit')),
  ];
  const platforms = new Set(logged.map(({ platform }) => platform));
  const platform = ['rancher', 'gardener', 'cluster-api', 'aws'].find((one) => platforms.has(one));
  const survivors = ofKind(records, 'machine').flatMap((record) => pastOfMachine(record.data, record));
  // Machines may themselves run on AWS. The pool that the autoscaler sizes is then the Kubernetes object.
  const entries = [...logged, ...survivors]
    .filter(({ source }) => platform === 'aws' || source === 'audit')
    .sort((a, b) => a.time - b.time || rankOf(a) - rankOf(b) || sizeIn(b) - sizeIn(a) || compareContent(a, b));
  dropRacingReads(entries);
  rename(entries, names);
  findPools(entries, given);
  const passedOver = logged.filter(({ source, request }) => platform !== 'aws' && source !== 'audit' && request).length;
  return { entries, platform, passedOver, start: entries.find(({ backdated }) => !backdated)?.time ?? 0 };
}

const rankOf = ({ facts: [first], source }: Entry) =>
  2 * CAUSAL_ORDER.findIndex((types) => first && types.includes(first.type)) + Number(source !== 'activity');
const resizeIn = ({ facts }: Entry) => facts.find((fact) => fact.type === 'resized');
/** An autoscaler that writes a size several times in a second is counting down, one machine at a time. */
const sizeIn = (entry: Entry) => resizeIn(entry)?.to ?? 0;
const contentOf = ({ facts, request, caller }: Entry) => JSON.stringify([facts, request, caller]);
const compareContent = (a: Entry, b: Entry) => contentOf(a).localeCompare(contentOf(b), 'en');

/** CloudTrail knows who made a request, and an activity knows the size before it. This makes one entry of the two. */
function joinSources(trail: Entry[], activities: Entry[]): Entry[] {
  const unmatched = new Set(trail.filter((entry) => entry.facts.length > 0 && entry.request && succeeded(entry)));
  const isSame = (told: Fact | undefined, asked: Fact) => {
    if (told?.type === 'deleted') return asked.type === 'deleted' && asked.machine === told.machine;
    if (told?.type !== 'resized' || asked.pool !== told.pool) return false;
    return asked.type === 'unreadable' || (asked.type === 'resized' && asked.to === told.to);
  };
  const alone = activities.filter(({ caller, time, facts, scope }) => {
    if (!caller) return true;
    const [request] = [...unmatched]
      .filter((one) => Math.abs(one.time - time) <= SAME_REQUEST_MS && (!scope || (one.scope ?? scope) === scope))
      .filter((one) => one.facts.length <= 2 && isSame(facts[0], one.facts[0] as Fact))
      .sort((a, b) => Math.abs(a.time - time) - Math.abs(b.time - time));
    if (!request) return true;
    unmatched.delete(request);
    Object.assign(request, { facts, time: Math.min(time, request.time) });
    return false;
  });
  return [...trail, ...alone];
}

/** A request that overlaps a write may show the size from before it or from after it, so it shows neither. */
function dropRacingReads(entries: Entry[]) {
  let open: Entry[] = [];
  const forget = (read: Entry, write: Entry) => {
    const written = write.facts.flatMap(({ type, pool }) => (type === 'resized' ? pool : []));
    read.facts = read.facts.filter(({ type, pool }) => type !== 'size-read' || !written.includes(pool ?? ''));
  };
  for (const entry of entries.filter(({ facts }) => facts.some(({ type }) => /^(resized|size-read)$/.test(type)))) {
    open = open.filter(({ answered = 0 }) => answered > entry.time);
    for (const other of open) {
      forget(entry, other);
      forget(other, entry);
    }
    open.push(entry);
  }
}

/** Whether two scopes can be the same. A record without labels gives the namespace, but not the cluster in it. */
const overlap = (one: string, other: string) => `${one}/`.startsWith(`${other}/`) || `${other}/`.startsWith(`${one}/`);

function rename(entries: Entry[], names: Names) {
  for (const [real = '', ...others] of entries.flatMap(({ aliases = [] }) => aliases))
    names.of('machine', real, ...others);
  const scopes = new Map<string, Set<string>>();
  for (const { scope, facts } of entries)
    for (const fact of facts)
      if (scope && fact.type === 'resized') scopes.set(fact.pool, (scopes.get(fact.pool) ?? new Set()).add(scope));

  for (const entry of entries) {
    for (const subject of [...entry.facts, entry.request ?? {}] as { pool?: string; machine?: string }[]) {
      // A name that two clusters or regions use is two pools, and so is one that is resized only somewhere else.
      const resizedIn = [...(scopes.get(subject.pool ?? '') ?? [])];
      const scope = resizedIn.find((one) => entry.scope && overlap(one, entry.scope));
      const isPlain = resizedIn.length === 0 || (resizedIn.length === 1 && (scope || !entry.scope));
      if (subject.pool)
        subject.pool = names.of('pool', isPlain ? subject.pool : `${scope ?? entry.scope}/${subject.pool}`);
      if (subject.machine) subject.machine = names.of('machine', subject.machine);
    }
    if (entry.caller && (entry.request || entry.source === 'activity'))
      entry.caller = { ...entry.caller, name: names.of('user', entry.caller.name) };
  }
}

/** Gives each fact about a machine its pool, which most records leave out. */
function findPools(entries: Entry[], given: Given | undefined) {
  const facts = entries.flatMap((entry) => entry.facts);
  const pools = new Map<string, string>();
  for (const { name, machines } of given ? poolsOf(given) : []) for (const one of machines) pools.set(one.name, name);
  for (const fact of facts) if (isAboutMachine(fact) && fact.pool) pools.set(fact.machine, fact.pool);
  const sized = new Set(facts.flatMap((fact) => (fact.type === 'resized' ? fact.pool : [])));
  const explained = new Set(entries.flatMap(({ source, facts }) => (source === 'activity' ? facts[0]?.pool : [])));

  let lastResize = { pool: '', time: Number.NEGATIVE_INFINITY };
  for (const entry of entries) {
    for (const fact of entry.facts) {
      if (fact.type === 'resized') lastResize = { pool: fact.pool, time: entry.time };
      if (!isAboutMachine(fact)) continue;
      // EC2 does not say which group an instance was in. The likeliest is used, and no accusation rests on it.
      const followsResize = entry.time - lastResize.time <= REACTION_MS && !explained.has(lastResize.pool);
      if (!pools.has(fact.machine) && fact.type === 'taken' && entry.source === 'cloudtrail' && followsResize)
        pools.set(fact.machine, lastResize.pool);
      const isOnlyChoice = sized.size === 1 && (entry.caller?.isAutoscaler || entry.source === 'audit');
      fact.pool = pools.get(fact.machine) ?? (isOnlyChoice ? [...sized][0] : undefined);
    }
  }
}
