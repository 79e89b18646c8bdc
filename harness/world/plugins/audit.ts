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
  'machine.delete': 'terminated',
  'machine.write': 'changed the protection of',
};

const MUST_TAKE_EFFECT = ['pool.raise', 'pool.lower', 'machine.delete'] as const;

/** Compares the names of one request with what its handler does. */
export interface Audit {
  /** Asked before the effect takes place. Returns what is wrong with it, if anything. */
  admit(effect: Effect): string | undefined;
  /** Asked when the handler has replied. Returns what is wrong with the request as a whole, if anything. */
  close(reply: Response | undefined): string | undefined;
}

export function openAudit(naming: Naming, instanceId: string | undefined, cloud: CloudControls): Audit {
  const { names } = naming;
  const effects: Effect[] = [];
  const called = `it is named ${names[0]}`;
  // A repeated request to remove an instance that is already terminating, or gone, may rightly change nothing.
  const isRetry = instanceId !== undefined && (cloud.instance(instanceId)?.state ?? 'terminating') === 'terminating';

  function wrongSubject(key: 'pool' | 'machine', field: string) {
    const changes = effects.filter(({ name }) => name !== 'pool.read' && (key === 'pool' || name === 'machine.delete'));
    const touched = [...new Set(changes.map((effect) => effect[key]))];
    const right = naming[key] === undefined ? touched.length > 1 : touched.includes(naming[key]);
    if (touched.length === 0 || right) return undefined;
    return `it changed ${touched.join(' and ')}, but is named for ${naming[key] ?? `no ${field}`}. Set \`${field}\` in \`name\`.`;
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
      const idle = MUST_TAKE_EFFECT.find(
        (name) => names.includes(name) && !effects.some((effect) => effect.name === name),
      );
      if (idle && reply?.ok && !isRetry)
        return `it is named ${idle} and succeeded, but ${VERBS[idle]} nothing. Make the change before replying, or correct \`name\`.`;
      return wrongSubject('pool', 'group') ?? wrongSubject('machine', 'instance');
    },
  };
}
