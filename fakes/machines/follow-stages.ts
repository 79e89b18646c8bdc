import type { PlatformTasks, Stage } from '../platform-tasks.ts';

export const INFRASTRUCTURE_FINALIZER = 'scalesafe.dev/infrastructure';

export interface Step {
  stage: Stage;
  pool?: string;
  run(): Promise<void>;
}

/**
 * Takes machines through their stages, one platformTasks task at a time. Call the result whenever a machine may have a new
 * step. `nextStep` is asked again when the task is due, since a stall can outlast the reason for it.
 */
export function followStages(
  platformTasks: PlatformTasks,
  nextStep: (machine: string) => Step | undefined,
): (machine: string) => void {
  return function look(machine) {
    const { stage, pool } = nextStep(machine) ?? {};
    if (!stage) return;
    platformTasks.schedule({
      key: `infrastructure/${stage}/${machine}`,
      stage,
      pool,
      machine,
      needed() {
        if (nextStep(machine)?.stage === stage) return true;
        // Something else has done this stage, and nothing else may ask for the next.
        look(machine);
        return false;
      },
      async run() {
        await nextStep(machine)?.run();
        look(machine);
      },
    });
  };
}
