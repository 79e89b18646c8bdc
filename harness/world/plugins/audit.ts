import type { CloudControls } from '../../../fakes/cloud/cloud.ts';
import type { RequestName } from '../../model/request-names.ts';
import type { Naming } from '../gateway/call.ts';

// Faults find their requests by name, so a plugin that misnames a request can cause a false pass. The request may slip
// past a hold, which the contract then waives as if the controller had never sent it. Or it may use up a hold that was
// meant for another request.

/** Something that a handler did to the cloud. `name` is the name that a request needs in order to do it. */
export interface Effect {
  name: RequestName;
  pool: string;
  machine?: string;
}

const VERBS: Partial<Record<RequestName, string>> = {
  'pool.read': 'read the size of',
  'pool.raise': 'raised',
  'pool.lower': 'lowered',
  'pool.write': 'updated',
  'machine.create': 'created an instance in',
  'machine.delete': 'terminated',
  'machine.write': 'changed the protection of',
  write: 'began',
};

const MUST_TAKE_EFFECT = ['machine.create', 'pool.raise', 'pool.lower', 'machine.delete'] as const;

/** Compares the names of one request with what its handler does. */
export interface Audit {
  /** Asked before the effect takes place. Returns what is wrong with it, if anything. */
  admit(effect: Effect): string | undefined;
  /** Asked when the handler has replied. Returns what is wrong with the request as a whole, if anything. */
  close(reply: Response | undefined): string | undefined;
}

export function openAudit(
  naming: Naming,
  instanceIds: readonly string[],
  cloud: CloudControls,
  singlesOutMachines: boolean,
): Audit {
  const { names, pool, machine, pools = pool ? [pool] : [], machines = machine ? [machine] : [] } = naming;
  const effects: Effect[] = [];
  const called = `it is named ${names[0]}`;
  const live = instanceIds.flatMap((id) => cloud.instance(id) ?? []).filter(({ state }) => state !== 'terminating');
  // A repeated request to remove instances that are already terminating, or gone, may rightly change nothing.
  const isRetry = instanceIds.length > 0 && live.length === 0;

  // A plugin for 0.2.0 could not name all the instances that one request protects. That is an error only where it matters.
  const mustBeNamed: RequestName[] = singlesOutMachines ? ['machine.delete', 'machine.write'] : ['machine.delete'];

  const touched = (key: 'pool' | 'machine', ...kinds: RequestName[]) => [
    ...new Set(effects.filter(({ name }) => kinds.includes(name)).map((effect) => `${effect[key]}`)),
  ];

  function unnamed(changed: string[], named: string[], field: string) {
    const others = changed.filter((one) => !named.includes(one));
    if (others.length === 0) return undefined;
    const fix = changed.length > 1 ? `List them all as \`${field}s\`` : `Set \`${field}\``;
    return `it changed ${others.join(' and ')}, but is named for ${named.join(' and ') || `no ${field}`}. ${fix} in \`name\`.`;
  }

  function unnamedPool() {
    const resized = touched('pool', 'pool.raise', 'pool.lower', 'machine.create', 'machine.delete');
    const updated = touched('pool', 'pool.write', 'machine.write');
    // An API may rewrite every group in order to resize one. Only a group that is resized must then be named.
    return unnamed(resized.length > 0 || updated.length > 1 ? resized : updated, pools, 'group');
  }

  function withoutEffect() {
    // To create an instance is to raise its group.
    const hasHappened = (name: RequestName) =>
      touched('pool', name).length > 0 || (name === 'pool.raise' && names.includes('machine.create'));
    const idle = MUST_TAKE_EFFECT.find((name) => names.includes(name) && !hasHappened(name));
    if (idle)
      return `it is named ${idle} and succeeded, but ${VERBS[idle]} nothing. Make the change before replying, or correct \`name\`.`;
    return undefined;
  }

  function spared() {
    const terminated = touched('machine', 'machine.delete');
    const left = live.find(({ name }) => !terminated.includes(name));
    if (!left || !names.includes('machine.delete')) return undefined;
    return `it is named for ${left.name} and succeeded, but did not terminate it. Name only the instances that will go.`;
  }

  return {
    admit(effect) {
      const { name, pool, machine } = effect;
      // The handler of a write may read the size that it is about to change, without the request being named a read.
      if (name === 'pool.read' && names.includes('write')) return undefined;
      effects.push(effect);
      if (names.includes(name)) return undefined;
      return `it ${VERBS[name]} ${machine ?? pool}, but ${called}. Have \`name\` return ${name} for it.`;
    },
    close(reply) {
      if (!reply && effects.some(({ name }) => name !== 'pool.read')) return 'it changed the cloud, and gave no reply.';
      const mustTakeEffect = reply?.ok && !isRetry;
      return (
        (mustTakeEffect ? withoutEffect() : undefined) ??
        unnamedPool() ??
        unnamed(touched('machine', ...mustBeNamed), machines, 'instance') ??
        (mustTakeEffect ? spared() : undefined)
      );
    },
  };
}
