import type { Machine, Pod, Pool } from './entities.ts';
import { type Event, isController, orderedBy } from './event.ts';
import { followsDemand } from './roles.ts';

/** The part of the fleet that follows pods from their creation to their end. */
export class FleetPods {
  /** Pods that are pending, running or stopping. */
  readonly byName = new Map<string, Pod>();
  pending = 0n;
  /**
   * One entry for each ReplicaSet pod that has ended and is yet to be replaced, oldest first. It names the pod's pool
   * if an autoscaler or a provisioner moved the pod.
   */
  readonly #awaitingReplacement: (Pool | undefined)[] = [];
  readonly #strandedFrom = new Map<Pod, Pool>();

  apply(event: Event, pod: Pod, machine: Machine | undefined): void {
    if (event.type === 'pod.created') this.#create(event, pod, machine);
    else if (event.type === 'pod.bound') {
      this.#leavePending(pod);
      machine?.podsByName.set(pod.name, pod);
    } else this.#end(event, pod, machine);
  }

  #create(event: Event, pod: Pod, machine: Machine | undefined) {
    if (machine) return void machine.podsByName.set(pod.name, pod);
    this.pending++;
    const pool = event.actor === 'platform' ? this.#awaitingReplacement.shift() : undefined;
    if (!pool) return;
    this.#strandedFrom.set(pod, pool);
    pool.stranded++;
  }

  #leavePending(pod: Pod) {
    this.pending--;
    const pool = this.#strandedFrom.get(pod);
    if (pool) pool.stranded--;
    this.#strandedFrom.delete(pod);
  }

  #end(event: Event, pod: Pod, machine: Machine | undefined) {
    const party = orderedBy(event);
    if (!machine) this.#leavePending(pod);
    else if (event.type === 'pod.evicted' && isController(party) && !machine.chosen) machine.evictedUnchosen = true;
    if (!pod.stopping && event.type !== 'pod.removed' && (pod.load === 'movable' || pod.load === 'protected')) {
      const moved = followsDemand(party) || followsDemand(machine?.chosenBy ?? '');
      this.#awaitingReplacement.push(moved ? machine?.owner : undefined);
    }
    if (!pod.stopping) pod.stoppingSince = event.time;
    pod.endedByController ||= isController(party);
    machine?.podsByName.delete(pod.name);
    // Journals of release 0.1.0 give no grace period and no `pod.stopped`, so there an evicted pod has gone at once.
    pod.stopping = Number(event.after?.grace ?? 0) > 0;
    if (pod.stopping) return void machine?.stoppingByName.set(pod.name, pod);
    machine?.stoppingByName.delete(pod.name);
    this.byName.delete(pod.name);
  }
}
