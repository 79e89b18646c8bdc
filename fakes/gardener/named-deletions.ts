import type { KubeObject } from '../kubernetes/api.ts';
import { isDeleting, ownerName } from '../machines/ownership.ts';
import type { Work } from '../machines/reconciler.ts';
import { timestamp } from '../time/clock.ts';
import { DEPLOYMENTS, MACHINES, type Machine, PRIORITY, phaseOf, poolOf, SETS, TRIGGER_DELETION } from './objects.ts';
import type { Site } from './site.ts';

/** On a Machine: the time that came with its entry in the deployment's list. */
const MARKED_AT = 'machine.sapcloud.io/marked-for-deletion-time';
/** On a deployment, and copied to its sets: when the autoscaler last changed the size. */
export const RESIZED_AT = 'machine.sapcloud.io/last-deployment-replica-change-by-scaler-time';

const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[-+]\d\d:\d\d)$/;

function timeOf(text: string | undefined): number | undefined {
  const time = RFC_3339.test(text ?? '') ? Date.parse(text ?? '') : Number.NaN;
  return Number.isNaN(time) ? undefined : time;
}

/**
 * Plays `trigger-deletion-by-mcm` as machine-controller-manager v0.62 does. The deployment's controller gives each
 * listed Machine priority 1 and a time. The set then deletes those whose time is not later than the autoscaler's last
 * resize, even if it has no surplus, in which case it replaces them.
 */
export function namedDeletions({ objectCache, clock }: Site) {
  const deployments = objectCache.of(DEPLOYMENTS);
  const sets = objectCache.of(SETS);
  const machines = objectCache.of<Machine>(MACHINES);
  const markedAt = ({ metadata }: Machine) => timeOf(metadata.annotations?.[MARKED_AT]);
  const isMarked = (machine: Machine) =>
    machine.metadata.annotations?.[PRIORITY] === '1' && markedAt(machine) !== undefined;

  /** The entries that are well formed and whose Machine is still to be deleted. A bare name gets `defaultTime`. */
  function pendingIn(list: string, defaultTime: string) {
    return list.split(',').flatMap((entry) => {
      const [name = '', time = defaultTime, ...more] = entry.split('~');
      const machine = machines.get(name);
      if (!machine || more.length > 0 || timeOf(time) === undefined) return [];
      return isDeleting(machine) || ['Failed', 'Terminating'].includes(phaseOf(machine) ?? '') ? [] : { machine, time };
    });
  }

  function mark(deployment: KubeObject): Work | undefined {
    const { name, annotations = {} } = deployment.metadata;
    const list = annotations[TRIGGER_DELETION];
    if (!list) return undefined;
    const resizedAt = annotations[RESIZED_AT] || timestamp(clock.now());
    const pending = pendingIn(list, resizedAt);
    const tidied = pending.map(({ machine, time }) => `${machine.metadata.name}~${time}`).join(',');
    const unmarked = pending.filter(({ machine }) => !isMarked(machine));
    const untold = [...sets.all()].filter(
      (set) => poolOf(set) === name && set.metadata.annotations?.[RESIZED_AT] !== resizedAt,
    );
    if (tidied === list && unmarked.length + untold.length === 0) return undefined;
    return async () => {
      for (const { machine, time } of unmarked) {
        await machines.patch(machine.metadata.name, {
          metadata: { annotations: { [PRIORITY]: '1', [MARKED_AT]: time } },
        });
      }
      const resized = { [RESIZED_AT]: resizedAt };
      for (const { metadata } of untold) await sets.patch(metadata.name, { metadata: { annotations: resized } });
      await deployments.patch(name, { metadata: { annotations: { ...resized, [TRIGGER_DELETION]: tidied || null } } });
    };
  }

  function isDue(machine: Machine): boolean {
    if (!isMarked(machine)) return false;
    const resizedAt = timeOf(sets.get(ownerName(machine, sets) ?? '')?.metadata.annotations?.[RESIZED_AT]);
    return resizedAt !== undefined && (markedAt(machine) ?? 0) <= resizedAt;
  }

  return { mark, markedAt, isDue };
}
