import { isReady } from '../kubernetes/actors/objects.ts';
import type { Capacity } from '../machines/capacity.ts';
import { parseGoDuration } from '../machines/go-duration.ts';
import { replicasOf } from '../machines/manager.ts';
import { isDeleting } from '../machines/ownership.ts';
import { DEPLOYMENTS, MACHINES, type Machine, phaseOf, poolOf } from './objects.ts';
import type { Site } from './site.ts';
import { asksToKeep, type Vocabulary } from './vocabularies.ts';

/** The defaults of the provider's `--machine-health-timeout` and `--machine-preserve-timeout`. */
const HEALTH_TIMEOUT_MS = 10 * 60_000;
const PRESERVE_TIMEOUT_MS = 96 * 3_600_000;
/** The provider's `ShortRetry`, after which it tries again to fail a machine that had to wait. */
const RETRY_MS = 5000;

/** Gardener's autoscaler reads this to tell that a zone has run out of machines. */
const NO_CAPACITY = { type: 'Create', state: 'Failed', errorCode: 'ResourceExhausted' };

interface PhaseOptions {
  vocabulary: Vocabulary;
  capacity: Capacity;
  /** Called when this machine's status may have to change, though the Machine and its Node have not. */
  look(machine: string): void;
}

/** Whether the real provider's `canMarkMachineFailed` counts this machine as one that is being replaced. */
function isBeingReplaced(machine: Machine): boolean {
  const phase = phaseOf(machine);
  if (isDeleting(machine) || phase === 'Terminating') return true;
  return phase !== 'Running' && phase !== 'Unknown' && !machine.status?.currentStatus?.preserveExpiryTime;
}

/** Returns the function that gives the patch which a provider would now make to a Machine's status, if any. */
export function createPhases(
  { objectCache, platformTasks, kubelet, clock }: Site,
  { vocabulary, capacity, look }: PhaseOptions,
) {
  const deployments = objectCache.of(DEPLOYMENTS);
  const machines = objectCache.of<Machine>(MACHINES);
  const timers = new Map<string, () => void>();
  /** By pool: the machines that are past their health timeout, and wait for another's replacement to come up. */
  const overdue = new Map<string, Set<string>>();
  // Times keep their milliseconds. Rounding could give machines that turned unhealthy together different deadlines.
  const fromNow = (ms: number) => new Date(clock.now() + ms).toISOString();

  /**
   * The provider fails one machine of a deployment at a time, so that a broken network cannot take them all at once.
   * A missing machine counts as well, because a VM ends here so quickly that it can go before its replacement exists.
   */
  function mayFail(pool: string): boolean {
    const members = [...machines.all()].filter((machine) => poolOf(machine) === pool);
    const deployment = deployments.get(pool);
    return !members.some(isBeingReplaced) && !(deployment && members.length < replicasOf(deployment));
  }

  function hasFailed(machine: Machine): boolean {
    const { name } = machine.metadata;
    const since = Date.parse(machine.status?.currentStatus?.lastUpdateTime ?? '');
    const left = since + (parseGoDuration(machine.spec?.healthTimeout) ?? HEALTH_TIMEOUT_MS) - clock.now();
    if (left > 0) {
      timers.set(
        name,
        clock.after(left, () => look(name)),
      );
      return false;
    }
    const pool = poolOf(machine);
    if (!overdue.has(pool) && mayFail(pool)) return true;
    overdue.set(pool, (overdue.get(pool) ?? new Set()).add(name));
    return false;
  }

  function duePhase(machine: Machine): string {
    const { name } = machine.metadata;
    const phase = phaseOf(machine) || 'Pending';
    const node = kubelet.node(name);
    timers.get(name)?.();
    // The set's controller writes Terminating just before it deletes, and from then on counts the machine as gone.
    if (isDeleting(machine) || phase === 'Terminating') return 'Terminating';
    if (phase === 'Failed') return phase;
    if (node && isReady(node)) return 'Running';
    if (phase === 'Running') return 'Unknown';
    if (phase === 'Unknown') return hasFailed(machine) ? 'Failed' : phase;
    return capacity.isRefused(name) ? 'CrashLoopBackOff' : 'Pending';
  }

  // The real provider polls. Here the wait begins when the way is clear, so no timer runs while a replacement is stuck.
  function retryOverdue() {
    for (const [pool, waiting] of overdue) {
      if (!mayFail(pool)) continue;
      function run() {
        overdue.delete(pool);
        waiting.forEach(look);
      }
      platformTasks.schedule({ key: `gardener/overdue/${pool}`, delayMs: RETRY_MS, run });
    }
  }
  machines.subscribe(retryOverdue);
  deployments.subscribe(retryOverdue);

  return (machine: Machine): object | undefined => {
    const phase = duePhase(machine);
    if (phase !== phaseOf(machine)) {
      const lastOperation = phase === 'CrashLoopBackOff' ? NO_CAPACITY : null;
      return { currentStatus: { phase, lastUpdateTime: fromNow(0) }, lastOperation };
    }
    if (phase !== 'Failed') return undefined;
    const kept = asksToKeep(vocabulary, machine, kubelet.node(machine.metadata.name));
    if (kept === Boolean(machine.status?.currentStatus?.preserveExpiryTime)) return undefined;
    const preserveMs = parseGoDuration(machine.spec?.[vocabulary.timeout]) ?? PRESERVE_TIMEOUT_MS;
    return { currentStatus: { preserveExpiryTime: kept ? fromNow(preserveMs) : null } };
  };
}
