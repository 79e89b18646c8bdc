import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import type { Kind } from '../../../../fakes/kubernetes/object-cache.ts';
import { timestamp } from '../../../../fakes/time/clock.ts';
import { probeStatus } from '../machine-api.ts';
import type { World } from '../platform.ts';

/** The wait before a probe is repeated. It doubles, so that a controller that always fails is not kept in a tight loop. */
const RETRY_MS = 1000;

/**
 * Returns the function that probes objects of one kind, by default all. v1.14 writes no status when
 * `observedGeneration` is all that differs, so a field that it computes in every reconcile is erased as well.
 */
export function probeKind({ objectCache, platformTasks, clock }: World, kind: Kind, field: 'phase' | 'selector') {
  const objects = objectCache.of(kind);
  // A Machine may have no other status, and v1beta2 refuses an empty one.
  const erasure = () => ({ [field]: null, ...(field === 'phase' && { lastUpdated: timestamp(clock.now()) }) });
  const delays = new Map<string, number>();
  let begun = false;

  function isHalfAnswered(name: string): boolean {
    const status = objects.get(name)?.status as Record<string, unknown> | undefined;
    return begun && status?.[field] !== undefined && status.observedGeneration === undefined;
  }

  // A reconcile that fails, or that began before the probe, restores the erased field but not `observedGeneration`. The
  // next reconcile would then find nothing to write, so the field is erased again.
  objects.subscribe((_object, _previous, name) => {
    if (!isHalfAnswered(name)) return;
    const run = () => objects.patch(name, { status: erasure() }, 'status');
    const task = { key: `probe/${kind.resource}/${name}`, needed: () => isHalfAnswered(name), run };
    const delay = delays.get(name) ?? RETRY_MS;
    delays.set(name, 2 * delay);
    clock.after(delay, () => task.needed() && platformTasks.schedule(task));
  });

  return (chosen: KubeObject[] = [...objects.all()]) => {
    begun = true;
    delays.clear();
    return probeStatus([{ ...objects, all: () => chosen.values() }], erasure());
  };
}
