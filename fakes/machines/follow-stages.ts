import type { PlatformTasks, Stage } from '../platform-tasks.ts';

export const INFRASTRUCTURE_FINALIZER = 'scalesafe.dev/infrastructure';

export interface Step {
  stage: Stage;
  pool?: string;
  run(): Promise<void>;
}

/**
 * Takes machines through the stages of their life, with one platform task for each stage. Call the returned function
 * whenever a machine may have a new step. `nextStep` is asked again when the task is due, because the step may have
 * become needless while it was stalled.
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
        // The stage was completed in some other way, so this is the only chance to schedule the following one.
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
