import type { Effect } from './context.ts';

export const stall: Effect<'stall', 'faults' | 'platformTasks'> = (
  { stage, pool, machine, as = 'stall', optional },
  { faults, platformTasks },
) => {
  faults.open(as, { kind: 'stall', optional }, (fire) => {
    const held = new Set<string>();
    return platformTasks.stall({
      stage,
      pool,
      machine,
      onHold(task) {
        if (held.size < held.add(task.key).size) fire(`held back ${task.stage} of ${task.machine ?? task.pool}`);
      },
    });
  });
};
