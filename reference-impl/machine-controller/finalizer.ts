import type { Action } from './action.ts';
import type { Machine } from './pool.ts';

export function holds({ object }: Machine, finalizer: string): boolean {
  return object.metadata.finalizers?.includes(finalizer) ?? false;
}

function setFinalizers({ object }: Machine, finalizers: string[], why: string): Action {
  return { verb: 'patch', collection: 'machines', object, body: { metadata: { finalizers } }, why };
}

export function addFinalizer(machine: Machine, finalizer: string): Action {
  return setFinalizers(machine, [...(machine.object.metadata.finalizers ?? []), finalizer], 'add the finalizer');
}

export function dropFinalizer(machine: Machine, finalizer: string): Action {
  const others = machine.object.metadata.finalizers?.filter((name) => name !== finalizer) ?? [];
  return setFinalizers(machine, others, 'drop the finalizer');
}
