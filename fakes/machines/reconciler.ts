import type { PlatformTasks, Task } from '../platform-tasks.ts';

/** The writes that bring one object a step nearer to what it should be. */
export type Work = () => Promise<unknown>;

interface ReconcilerOptions {
  platformTasks: PlatformTasks;
  /** Tells this reconciler's tasks from those of others. */
  id: string;
  /** The next step for the object of this name, if there is one. It must write nothing itself. */
  next(name: string): Work | undefined;
  /** What a stall can hold the object's steps by. Without it, they cannot be stalled. */
  stalledAs?(name: string): Pick<Task, 'stage' | 'pool'>;
}

/**
 * The work queue of a played controller. Call the returned function whenever an object, or something that it depends
 * on, has changed. The step is worked out only when its task is due, so a burst of changes costs one look. A step leads
 * to the next through the changes that it makes, so one that changes nothing cannot loop.
 */
export function reconciler({ platformTasks, id, next, stalledAs }: ReconcilerOptions): (name?: string) => void {
  return (name) => {
    if (name === undefined) return;
    platformTasks.schedule({
      ...stalledAs?.(name),
      key: `${id}/${name}`,
      needed: () => next(name) !== undefined,
      run: async () => void (await next(name)?.()),
    });
  };
}
