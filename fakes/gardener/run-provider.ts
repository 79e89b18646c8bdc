import { NODES } from '../kubernetes/actors/objects.ts';
import { holds } from '../kubernetes/metadata.ts';
import type { Capacity } from '../machines/capacity.ts';
import { createDrain } from '../machines/create-drain.ts';
import { parseGoDuration } from '../machines/go-duration.ts';
import { isDeleting } from '../machines/ownership.ts';
import { reconciler, type Work } from '../machines/reconciler.ts';
import { setFinalizer } from '../machines/set-finalizer.ts';
import { createPhases } from './create-phases.ts';
import { CONTROLLER_FINALIZER, MACHINES, type Machine } from './objects.ts';
import type { Site } from './site.ts';
import type { Vocabulary } from './vocabularies.ts';

/** The default of the provider's `--machine-drain-timeout`. */
const DRAIN_TIMEOUT_MS = 2 * 3_600_000;
/** The provider does not wait for the pods of a Node that has not been ready for this long. */
const NOT_READY_LIMIT_MS = 5 * 60_000;

/**
 * The half of machine-controller-manager that ships with each cloud provider. It sets phases, gives a preserved machine
 * its expiry time, drains a Machine that is being deleted, and deletes a Machine whose Node somebody has deleted.
 */
export function runProvider(site: Site, options: { vocabulary: Vocabulary; capacity: Capacity }): void {
  const { objectCache, platformTasks, kubelet, clock } = site;
  const machines = objectCache.of<Machine>(MACHINES);
  const statusChange = createPhases(site, { ...options, look });
  const drain = createDrain({ ...site, look });
  const schedule = reconciler({ platformTasks, id: 'gardener/provider', next });
  const lostNode = new Set<string>();

  function isForced({ metadata }: Machine): boolean {
    const ready = kubelet.node(metadata.name)?.status?.conditions?.find(({ type }) => type === 'Ready');
    const lapsedFor = ready && ready.status !== 'True' ? clock.now() - Date.parse(ready.lastTransitionTime ?? '') : 0;
    return lapsedFor > NOT_READY_LIMIT_MS || /^(1|t|true)$/i.test(metadata.labels?.['force-deletion'] ?? '');
  }

  function tearDown(machine: Machine): Work | undefined {
    const timeoutMs = parseGoDuration(machine.spec?.drainTimeout) ?? DRAIN_TIMEOUT_MS;
    const step = timeoutMs === 0 || isForced(machine) ? 'over' : drain(machine.metadata.name, timeoutMs);
    if (step === 'over') return setFinalizer(machines, machine, CONTROLLER_FINALIZER, false);
    return step === 'waiting' ? undefined : step;
  }

  function next(name: string): Work | undefined {
    const machine = machines.get(name);
    if (!machine) return void lostNode.delete(name);
    const held = holds(machine, CONTROLLER_FINALIZER);
    if (!isDeleting(machine)) {
      if (!held) return setFinalizer(machines, machine, CONTROLLER_FINALIZER, true);
      if (lostNode.has(name)) return () => machines.delete(name);
    }
    const node = kubelet.node(name)?.metadata.name;
    if (node && machine.metadata.labels?.node !== node) {
      return () => machines.patch(name, { metadata: { labels: { node } } });
    }
    const status = statusChange(machine);
    // Up to v0.47 the Node's name is read from the status, and later from the label.
    if (status) return () => machines.patch(name, { status: { node, ...status } }, 'status');
    return held && isDeleting(machine) ? tearDown(machine) : undefined;
  }

  function look(name: string) {
    if (next(name)) schedule(name);
  }

  machines.subscribe((_machine, _previous, name) => look(name));
  options.capacity.subscribe(look);
  objectCache.of(NODES).subscribe((node, _previous, name) => {
    const machine = kubelet.machineOf(name);
    // A machine whose server has vanished is left to the health timeout, which is what a contract means by `vanish`.
    if (!node && !kubelet.isOff(machine)) lostNode.add(machine);
    look(machine);
  });
}
