import type { CloudControls } from '../../../fakes/cloud/cloud.ts';
import type { RequestName } from '../../model/request-names.ts';
import type { Naming } from '../gateway/call.ts';

// Faults find their requests by name. One that is misnamed slips past a hold, which the contract then waives as if the
// controller had never sent it, or uses up a hold that was meant for another. Both would be a false pass.

/** Something that a handler did to the cloud, under the name that its request must have for it. */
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

const PROMISES = ['pool.raise', 'pool.lower', 'machine.delete'] as const;

/** Holds the names of one request against what it does. */
export interface Audit {
  /** Asked before the effect takes place. Returns what is wrong with it, if anything. */
  admit(effect: Effect): string | undefined;
  close(reply: Response | undefined): string | undefined;
}

export function openAudit(naming: Naming, instanceId: string | undefined, cloud: CloudControls): Audit {
  const { names } = naming;
  const effects: Effect[] = [];
  const called = `it is named ${names[0]}`;
  // To ask again for what is already under way may rightly do nothing.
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
      // A write may look at what it is about to change.
      if (name === 'pool.read' && names.includes('write')) return undefined;
      effects.push(effect);
      if (names.includes(name)) return undefined;
      return `it ${VERBS[name]} ${machine ?? pool}, but ${called}. Have \`name\` return ${name} for it.`;
    },
    close(reply) {
      if (!reply && effects.some(({ name }) => name !== 'pool.read')) return 'it changed the cloud, and gave no reply.';
      const idle = PROMISES.find((name) => names.includes(name) && !effects.some((effect) => effect.name === name));
      if (idle && reply?.ok && !isRetry)
        return `it is named ${idle} and succeeded, but ${VERBS[idle]} nothing. Make the change before replying, or correct \`name\`.`;
      return wrongSubject('pool', 'group') ?? wrongSubject('machine', 'instance');
    },
  };
}
