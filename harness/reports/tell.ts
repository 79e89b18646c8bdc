import type { Event, Values } from '../model/event.ts';

const changes = ({ before = {}, after = {} }: Event) =>
  Object.entries(after)
    .map(([key, value]) => `${key} ${show(before[key])} -> ${show(value)}`)
    .join(', ');
const show = (value: Values[string] | undefined) => (Array.isArray(value) ? `[${value}]` : `${value ?? 'unset'}`);

function resized(name: string | undefined, { before, after }: Event): string {
  const [from, to] = [Number(before?.desired), Number(after?.desired)];
  return `${to < from ? 'lowered' : 'raised'} ${name} ${from} -> ${to}`;
}

function nodeChanged(event: Event): string {
  const { machine, before, after = {} } = event;
  if (after.problems) return `changed the Node of ${machine}: ${changes(event)}`;
  // Kubernetes' own taints are named, so that they are not mistaken for a controller's.
  if (event.actor === 'platform' && after.taints) {
    const [old, now] = [(before?.taints ?? []) as string[], after.taints as string[]];
    const [added, lifted] = [now.filter((key) => !old.includes(key)), old.filter((key) => !now.includes(key))];
    if (added.length > 0) return `tainted the Node of ${machine} with ${added.join(', ')}`;
    if (lifted.length > 0) return `lifted ${lifted.join(', ')} from the Node of ${machine}`;
  }
  const taints = (values: Values | undefined) => (values?.taints as string[] | undefined)?.length ?? 0;
  const verbs = [
    after.taints && (taints(after) >= taints(before) ? 'tainted' : 'untainted'),
    'cordoned' in after && (after.cordoned ? 'cordoned' : 'uncordoned'),
    'shielded' in after && (after.shielded ? 'shielded' : 'unshielded'),
    'ready' in after && (after.ready ? 'healed' : 'broke'),
  ];
  return `${verbs.filter(Boolean).join(' and ')} the Node of ${machine}`;
}

/**
 * Describes an event in the words of people who run clusters. The sentence omits its subject, which is the event's
 * actor.
 */
export function tell(event: Event): string {
  const { type, pool, set, machine, claim, pod, after, request } = event;
  const where = machine ? ` on ${machine}` : '';
  const sentences: Partial<Record<Event['type'], () => string>> = {
    'pool.created': () => `created pool ${pool} of ${after?.desired ?? `at most ${after?.max}`}`,
    'pool.resized': () => resized(pool, event),
    'pool.changed': () => `changed ${pool}: ${changes(event)}`,
    'set.created': () => `created set ${set} of ${after?.desired}`,
    'set.resized': () => resized(`set ${set}`, event),
    'set.gone': () => `deleted set ${set}`,
    'machine.changed': () => `changed machine ${machine}: ${changes(event)}`,
    'machine.deleting': () =>
      `began to delete machine ${machine}${after?.chosenBy === 'platform' ? ', its own choice' : ''}`,
    'machine.gone': () => `removed machine ${machine}`,
    'claim.created': () => `created claim ${claim}`,
    'claim.recorded': () => `recorded ${machine ? `machine ${machine}` : 'no machine'} on claim ${claim}`,
    'claim.deleting': () => `began to delete claim ${claim}`,
    'claim.gone': () => `removed claim ${claim}`,
    'node.registered': () => `registered the Node of ${machine}`,
    'node.changed': () => nodeChanged(event),
    'node.gone': () => `removed the Node of ${machine}`,
    request: () => `${request?.summary}: ${request?.status ?? 'connection dropped'}`,
    'time.advanced': () => (after?.aged ? 'aged the world' : 'finished waiting'),
    'pod.stopped': () => `saw pod ${pod} stop${where}`,
    'pod.deleted': () => `deleted pod ${pod}${where}, with ${after?.grace}s to stop`,
    'pool.deleted': () => `deleted pool ${pool}`,
    'budget.changed': () =>
      `counted ${after?.healthy} Ready under budget ${after?.name}, which needs ${after?.required}`,
    'operation.started': () => `began operation ${after?.id}, to ${after?.action} ${machine ?? pool}`,
    'operation.ended': () =>
      `${after?.failure ? 'failed' : 'finished'} operation ${after?.id}, to ${after?.action} ${machine ?? pool}`,
    'liveness.offered': () => 'gave the controller a last piece of work',
    'process.exited': () => `saw the ${event.text} end with ${after?.how}`,
    'process.elected': () => `gave the Lease to the ${event.text}`,
    'run.started': () => 'began the run',
    'run.settled': () => (after?.restless ? 'gave up waiting for rest' : 'found it at rest'),
    'run.ended': () => event.text ?? 'ended the run',
  };
  const [noun, verb] = type.split('.');
  if (sentences[type]) return sentences[type]();
  if (noun === 'machine') return `${verb} machine ${machine}`;
  if (noun === 'pod') return `${verb} pod ${pod}${where}`;
  if (noun === 'process') return `${verb} the ${event.text}`;
  if (event.text !== undefined) return event.text;
  if (noun === 'fault') return `${verb} fault ${event.fault}`;
  // A type that has no sentence of its own is told from its name, its subject and its fields.
  const subject = pod ?? machine ?? set ?? pool;
  const fields = event.before
    ? changes(event)
    : Object.entries(after ?? {})
        .map(([key, value]) => `${key} ${show(value)}`)
        .join(', ');
  return `${verb ? `${verb} ` : ''}${noun}${subject ? ` of ${subject}` : ''}${fields && `: ${fields}`}`;
}
