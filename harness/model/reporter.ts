import type { EventType, Happening, Party, Values } from './event.ts';
import type {
  BudgetFacts,
  ClaimFacts,
  ClusterReporter,
  MachineFacts,
  NodeFacts,
  PodFacts,
  PoolFacts,
  Reporter,
  SetFacts,
} from './facts.ts';

type EventSubject = Pick<Happening, 'pool' | 'set' | 'machine' | 'pod'>;

/** Turns reports of the present state into events. `party` says who is changing the world at this moment. */
export function createReporter(record: (happening: Happening) => void, party: () => Party): Reporter & ClusterReporter {
  const emit = (happening: Happening) => record(readable(happening));
  const pools = new Map<string, PoolFacts>();
  const sets = new Map<string, SetFacts>();
  const machines = new Map<string, MachineFacts>();
  const claims = new Map<string, ClaimFacts>();
  /** Machines whose claim has been deleted, though the cloud may not have been told yet. */
  const disclaimed = new Set<string>();
  const nodes = new Map<string, NodeFacts>();
  const pods = new Map<string, PodFacts>();
  const budgets = new Map<string, BudgetFacts>();
  const markedBy = new Map<string, Party>();
  const poolOf = new Map<string, string>();
  const placeOf = (machine: string | undefined) => ({ pool: machine && poolOf.get(machine), machine });

  function emitChange<T extends object>(type: EventType, subject: EventSubject, old: T, now: T, keys: (keyof T)[]) {
    const changed = keys.filter((key) => `${old[key]}` !== `${now[key]}`);
    const pick = (facts: T) => values(Object.fromEntries(changed.map((key) => [key, facts[key]])));
    if (changed.length > 0) emit({ type, ...subject, before: pick(old), after: pick(now) });
  }

  function reportMachine(machine: string, reported: MachineFacts | undefined) {
    const facts = reported && disclaimed.has(machine) ? { ...reported, deleting: true } : reported;
    const known = swap(machines, machine, facts);
    const now = facts ?? (known && { ...known, deleting: true });
    if (!now) return;
    const subject = { pool: now.pool, machine };
    const old = known ?? { ...now, deleting: false, marked: false, preserved: false };
    if (!known) {
      poolOf.set(machine, now.pool);
      const { set, revision, phase, zone } = now;
      const after = values({ set, revision, phase, protected: now.protected, zone });
      emit({ type: 'machine.created', ...subject, after });
    }
    if (!old.marked !== !now.marked) {
      markedBy.set(machine, party());
      emit({ type: now.marked ? 'machine.marked' : 'machine.unmarked', ...subject });
    }
    if (!old.preserved !== !now.preserved)
      emit({ type: now.preserved ? 'machine.preserved' : 'machine.released', ...subject });
    if (!now.deleting)
      emitChange('machine.changed', subject, old, now, ['phase', 'set', 'revision', 'protected', 'preserveRequested']);
    else if (!old.deleting) {
      const chosenBy = (now.marked && markedBy.get(machine)) || party();
      emit({ type: 'machine.deleting', ...subject, after: { chosenBy } });
    }
    emitChange('machine.changed', subject, old, now, ['poweredOff']);
    if (!facts) emit({ type: 'machine.gone', ...subject });
  }

  function reportClaim(claim: string, facts: ClaimFacts | undefined) {
    const old = swap(claims, claim, facts);
    const now = facts ?? (old && { ...old, deleting: true });
    if (!now) return;
    const { pool, machine } = now;
    if (!old) emit({ type: 'claim.created', pool, claim });
    if (machine !== old?.machine) emit({ type: 'claim.recorded', pool, machine, claim });
    if (now.deleting && !old?.deleting) emit({ type: 'claim.deleting', pool, machine, claim });
    if (now.deleting && machine !== undefined && machines.has(machine)) {
      disclaimed.add(machine);
      reportMachine(machine, machines.get(machine));
    }
    if (!facts) emit({ type: 'claim.gone', pool, machine, claim });
  }

  return {
    pool(pool, facts) {
      const old = swap(pools, pool, facts);
      if (!facts) return old && emit({ type: 'pool.deleted', pool });
      if (!old) return emit({ type: 'pool.created', pool, after: values(facts) });
      const settings = (Object.keys(facts) as (keyof PoolFacts)[]).filter((key) => key !== 'desired');
      emitChange('pool.changed', { pool }, old, facts, settings);
      emitChange('pool.resized', { pool }, old, facts, ['desired']);
    },
    set(set, facts) {
      const old = swap(sets, set, facts);
      if (old && facts) emitChange('set.resized', { pool: facts.pool, set }, old, facts, ['desired']);
      else if (old) emit({ type: 'set.gone', pool: old.pool, set });
      else if (facts) {
        emit({
          type: 'set.created',
          pool: facts.pool,
          set,
          after: { revision: facts.revision, desired: facts.desired },
        });
      }
    },
    machine: reportMachine,
    operation: (moment, { pool, machine, ...facts }) =>
      emit({ type: `operation.${moment}`, pool, machine, after: values(facts) }),
    claim: reportClaim,
    node(machine, facts) {
      const old = swap(nodes, machine, facts);
      const subject = placeOf(machine);
      if (old) emitChange('node.changed', subject, old, facts, ['ready', 'cordoned', 'taints', 'shielded', 'problems']);
      else emit({ type: 'node.registered', ...subject, after: values({ ...facts, problems: undefined }) });
    },
    nodeGone(machine, { running }) {
      if (nodes.delete(machine))
        emit({ type: 'node.gone', ...placeOf(machine), ...(running && { after: { running } }) });
    },
    pod(pod, facts) {
      const old = swap(pods, pod, facts);
      const { machine, ...rest } = facts;
      if (!old) emit({ type: 'pod.created', ...placeOf(machine), pod, after: values(rest) });
      else if (old.machine !== machine) emit({ type: 'pod.bound', ...placeOf(machine), pod });
    },
    podEnded(pod, { how, ...after }) {
      const old = pods.get(pod);
      if (!old) return;
      if (!after.grace) pods.delete(pod);
      emit({ type: `pod.${how}`, ...placeOf(old.machine), pod, ...('grace' in after && { after: values(after) }) });
    },
    budget(name, facts) {
      if (JSON.stringify(swap(budgets, name, facts)) !== JSON.stringify(facts))
        emit({ type: 'budget.changed', after: { name, ...facts } });
    },
  };
}

/** Refuses a value that the journal's reader would reject. A controller can write any value into a reported object. */
function readable(happening: Happening): Happening {
  for (const [field, value] of [happening.before, happening.after].flatMap((facts) => Object.entries(facts ?? {}))) {
    if (Array.isArray(value) ? value.every((item) => typeof item === 'string') : isScalar(value)) continue;
    const subject = happening.pod ?? happening.machine ?? happening.set ?? happening.pool;
    const fault = typeof value === 'number' ? 'is not a whole number' : 'has the wrong type';
    throw new Error(`the \`${field}\` of ${subject} ${fault}. The controller's last write may have spoilt it.`);
  }
  return happening;
}

const isScalar = (value: unknown) =>
  typeof value === 'string' || typeof value === 'boolean' || Number.isSafeInteger(value);

function swap<T>(known: Map<string, T>, name: string, facts: T | undefined): T | undefined {
  const old = known.get(name);
  if (facts) known.set(name, facts);
  else known.delete(name);
  return old;
}

function values(facts: object): Values {
  return Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined));
}
