import type { PoolSpec } from '../../../contract/given.ts';
import type { Event, Happening } from '../../../model/event.ts';
import type { Located } from '../input/record.ts';
import type { Names } from '../names.ts';
import { NO_MAXIMUM } from '../records/replay.ts';
import type { Call } from './read-launches.ts';

export const UNKNOWN_POOL = 'unknown-pool';

/** What the records and the imported fleet say of one instance. */
export interface Instance {
  name: string;
  pool: string;
  launch?: Call;
  claimed?: boolean;
  end?: Call;
  /** It is in the imported fleet, so it outlived the records. */
  survives?: boolean;
}

interface Setting {
  names: Names;
  pools: PoolSpec[];
  /** The machines of those pools that were created after the first call. */
  younger: (string | undefined)[];
  placeOf(record: Located): string;
}

type Author = Pick<Event, 'actor' | 'role' | 'cause'>;
const OTHERS: Author = { actor: 'scenario' };

/** Turns the calls into the events of a journal. */
export function replayLaunches(all: Call[], setting: Setting) {
  const { names, pools, younger, placeOf } = setting;
  const byName = instancesIn(all, setting);
  const subjectsOf = (call: Call) => call.instances.flatMap((id) => byName.get(names.find('machine', id) ?? '') ?? []);
  const calls = all.filter((call) => call.byProvisioner || subjectsOf(call).length > 0);
  const instances = [...byName.values()];
  const [events, origins, start] = [[] as Event[], new Map<Event, Call>(), calls[0]?.time ?? 0];

  function emit(happening: Happening, author: Author, call?: Call): Event {
    const event = { seq: events.length + 1, time: (call?.time ?? start) - start, ...author, ...happening };
    events.push(event);
    if (call) origins.set(event, call);
    return event;
  }

  for (const pool of new Set(instances.map(({ pool }) => pool))) {
    // An instance that is neither ended nor in the fleet may have gone unseen, so its pool cannot be counted.
    const isWhole = instances.every((one) => one.pool !== pool || one.end || one.survives);
    const max = (isWhole && pools.find(({ name }) => name === pool)?.max) || NO_MAXIMUM;
    emit({ type: 'pool.created', pool, after: { max } }, OTHERS);
  }
  for (const { name, pool } of instances.filter(({ launch, name }) => !launch && !younger.includes(name)))
    emit({ type: 'machine.created', pool, machine: name, after: { phase: 'Running' } }, OTHERS);
  emit({ type: 'run.started', after: { podsUnseen: true } }, OTHERS);

  for (const call of calls) {
    const { action, name, status, record } = call;
    const subjects = subjectsOf(call);
    const sender: Author = call.byProvisioner ? { actor: 'controller', role: 'provisioner' } : OTHERS;
    const summary = `${action} by ${names.of('user', call.caller)}`;
    const request = { method: 'recorded at', path: placeOf(record), summary, names: [name, 'write'], status };
    const sent = emit({ type: 'request', pool: subjects[0]?.pool, machine: subjects[0]?.name, request }, sender, call);
    const author = { ...sender, cause: sent.seq };
    for (const { name: machine, pool, launch, end } of subjects) {
      if (launch === call) emit({ type: 'machine.created', pool, machine, after: { phase: 'Running' } }, author, call);
      if (end !== call) continue;
      emit({ type: 'machine.deleting', pool, machine, after: { chosenBy: sender.role ?? sender.actor } }, author, call);
      emit({ type: 'machine.gone', pool, machine }, { actor: 'platform' }, call);
    }
  }
  return { events, origins, instances, start };
}

function instancesIn(calls: Call[], { names, pools }: Setting): Map<string, Instance> {
  const instances = new Map<string, Instance>();
  for (const { name: pool, machines } of pools)
    for (const { name } of machines) instances.set(name, { name, pool, survives: true });
  for (const call of calls.filter(({ status }) => status === 200)) {
    for (const id of call.instances) {
      // The account's other instances are none of the provisioner's.
      if (!call.byProvisioner && !instances.has(names.find('machine', id) ?? '')) continue;
      const name = names.of('machine', id);
      const instance = instances.get(name) ?? { name, pool: call.pool ? names.of('pool', call.pool) : UNKNOWN_POOL };
      instances.set(name, instance);
      // A request that is sent again with its token is answered with the same instance.
      if (call.action === 'CreateFleet') instance.launch ??= call;
      else if (call.action === 'CreateTags') instance.claimed = true;
      else instance.end ??= call;
    }
  }
  return instances;
}
