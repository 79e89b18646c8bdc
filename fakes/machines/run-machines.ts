import type { Cloud, Instance } from '../cloud/cloud.ts';
import type { Collection, Draft } from '../kubernetes/object-cache.ts';
import type { PlatformTasks } from '../platform-tasks.ts';
import { INFRASTRUCTURE_FINALIZER } from './follow-stages.ts';

/** How one machine API represents a cloud instance as a Machine object. */
export interface MachineForm {
  draft(instance: Instance): Draft;
  /** Merge patches for the object and for its status, to show the instance's present state. */
  state(instance: Instance): { object?: object; status: object };
}

interface MachineOptions {
  cloud: Cloud;
  machines: Collection;
  platformTasks: PlatformTasks;
  form: MachineForm;
  /** Called as a machine's deletion begins, by platforms that drain it themselves. */
  drain?(machine: string): Promise<unknown>;
}

/**
 * The plain machine reconciler: keeps one Machine object for each instance of the cloud, which decides when to launch
 * and what to remove. It stands in for a real machine controller when the autoscaler above it is under test.
 */
export function runMachines({ cloud, machines, platformTasks, form, drain }: MachineOptions): void {
  const ids = new Map<string, string>();

  async function show(instance: Instance) {
    const { name } = instance;
    if (!machines.get(name)) {
      const draft = form.draft(instance);
      await machines.create({ ...draft, metadata: { ...draft.metadata, finalizers: [INFRASTRUCTURE_FINALIZER] } });
    }
    if (instance.state === 'terminating') await machines.delete(name);
    const { object, status } = form.state(instance);
    if (object) await machines.patch(name, object);
    await machines.patch(name, { status }, 'status');
    if (instance.state === 'terminating') await drain?.(name);
  }

  async function erase(name: string) {
    await machines.patch(name, { metadata: { finalizers: null } });
    await machines.delete(name);
  }

  cloud.subscribe((change) => {
    if (change.type === 'gone') {
      ids.delete(change.instance.name);
      platformTasks.follow(() => erase(change.instance.name));
    } else if (change.type === 'instance' && change.instance.state !== change.previous?.state) {
      ids.set(change.instance.name, change.instance.id);
      platformTasks.follow(() => show(change.instance));
    }
  });

  // Deleting a Machine removes its instance, and the pool replaces it unless it is lowered too.
  machines.subscribe((machine, _previous, name) => {
    const id = ids.get(name);
    if (id && (!machine || machine.metadata.deletionTimestamp)) cloud.terminate(id, { decrement: false });
  });
}
