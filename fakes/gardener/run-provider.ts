import { isReady, loadOf, NODES, PODS, type Pod } from '../kubernetes/actors/objects.ts';
import { holds, withFinalizer } from '../kubernetes/metadata.ts';
import type { Task } from '../platform-tasks.ts';
import type { Clock } from '../time/clock.ts';
import { CONTROLLER_FINALIZER, MACHINES, type Machine, phaseOf, poolOf } from './objects.ts';
import type { InfrastructureOptions } from './run-infrastructure.ts';
import { asksToKeep, type Vocabulary } from './vocabularies.ts';

export interface ProviderOptions extends InfrastructureOptions {
  clock: Clock;
  vocabulary: Vocabulary;
  timeouts(pool: string): { healthMs: number; preserveMs: number };
}

const EVICTION_RETRY_MS = 1000;

/**
 * The half of machine-controller-manager that ships with each cloud provider: it sets phases, gives a preserved
 * machine its expiry time, and drains a Machine that is being deleted. It never creates, deletes or annotates one.
 */
export function runProvider({
  objectCache,
  platformTasks,
  kubelet,
  clock,
  vocabulary,
  timeouts,
}: ProviderOptions): void {
  const machines = objectCache.of<Machine>(MACHINES);
  const timers = new Map<string, () => void>();
  // Times keep their milliseconds. Rounding could give machines that turned unhealthy together different deadlines.
  const fromNow = (ms: number) => new Date(clock.now() + ms).toISOString();

  function lookAgain(name: string, ms: number) {
    timers.get(name)?.();
    timers.set(
      name,
      clock.after(ms, () => look(name)),
    );
  }

  function duePhase(machine: Machine): string {
    const { name, deletionTimestamp } = machine.metadata;
    const phase = phaseOf(machine) || 'Pending';
    const node = kubelet.node(name);
    // The set's controller writes Terminating just before it deletes, and from then on counts the machine as gone.
    if (deletionTimestamp || phase === 'Terminating') return 'Terminating';
    if (phase === 'Failed') return phase;
    if (node && isReady(node)) return 'Running';
    if (phase !== 'Unknown') return phase === 'Running' ? 'Unknown' : phase;
    const since = Date.parse(machine.status?.currentStatus?.lastUpdateTime ?? '');
    const left = since + timeouts(poolOf(machine)).healthMs - clock.now();
    if (left > 0) lookAgain(name, left);
    return left > 0 ? phase : 'Failed';
  }

  function statusChange(machine: Machine): object | undefined {
    const phase = duePhase(machine);
    if (phase !== phaseOf(machine)) return { phase, lastUpdateTime: fromNow(0) };
    if (phase !== 'Failed') return undefined;
    const kept = asksToKeep(vocabulary, machine, kubelet.node(machine.metadata.name));
    if (kept === Boolean(machine.status?.currentStatus?.preserveExpiryTime)) return undefined;
    return { preserveExpiryTime: kept ? fromNow(timeouts(poolOf(machine)).preserveMs) : null };
  }

  async function release(machine: Machine) {
    const { name } = machine.metadata;
    if (!(await kubelet.drain(name))) return lookAgain(name, EVICTION_RETRY_MS);
    if (kubelet.pods(name).some((pod) => loadOf(pod) !== 'daemon')) return;
    await machines.patch(name, { metadata: withFinalizer(machine, CONTROLLER_FINALIZER, false) });
  }

  function nextStep(name: string): Task['run'] | undefined {
    const machine = machines.get(name);
    if (!machine) return undefined;
    const { deletionTimestamp, labels } = machine.metadata;
    const held = holds(machine, CONTROLLER_FINALIZER);
    if (!held && !deletionTimestamp) {
      return () => machines.patch(name, { metadata: withFinalizer(machine, CONTROLLER_FINALIZER, true) });
    }
    const node = kubelet.node(name)?.metadata.name;
    if (node && labels?.node !== node) return () => machines.patch(name, { metadata: { labels: { node } } });
    const currentStatus = statusChange(machine);
    // Up to v0.47 the Node's name is read from the status, and later from the label.
    if (currentStatus) return () => machines.patch(name, { status: { node, currentStatus } }, 'status');
    return held && deletionTimestamp ? () => release(machine) : undefined;
  }

  function look(name: string | undefined) {
    if (name === undefined || !nextStep(name)) return;
    platformTasks.schedule({ key: `gardener/provider/${name}`, run: () => nextStep(name)?.() });
  }

  machines.subscribe((_machine, _previous, name) => look(name));
  objectCache.of(NODES).subscribe((_node, _previous, name) => look(kubelet.machineOf(name)));
  objectCache.of<Pod>(PODS).subscribe((pod, previous) => {
    const node = previous?.spec.nodeName;
    if (!pod && node) look(kubelet.machineOf(node));
  });
}
