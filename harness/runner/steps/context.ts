import type { Workloads } from '../../../fakes/kubernetes/actors/workloads.ts';
import type { Clock } from '../../../fakes/time/clock.ts';
import type { StepArgs } from '../../contract/steps/index.ts';
import type { Role } from '../../model/event.ts';
import type { Fleet } from '../../model/fleet.ts';
import type { Gateway } from '../../world/gateway/gateway.ts';
import type { ControlPlane, World } from '../../world/platforms/platform.ts';
import type { Recorder } from '../../world/recorder.ts';
import type { Barriers } from '../barriers/barriers.ts';
import type { Faults } from '../faults.ts';
import type { RunningController } from '../running-controller.ts';

/** All that any step can act on. The verdict is not among it, so no step can behave differently for a failing run. */
export interface StepContext extends Pick<World, 'kubelet' | 'objectCache' | 'platformTasks'> {
  /** The role of the controller under test. */
  role: Role;
  clock: Clock;
  /** The state that the journal adds up to so far. */
  fleet: Fleet;
  workloads: Workloads;
  plane: ControlPlane;
  gateway: Pick<Gateway, 'intercept'>;
  faults: Faults;
  controllers: ReadonlyMap<Role, RunningController>;
  recorder: Pick<Recorder, 'record' | 'writeSection'>;
  barriers: Barriers;
  /** Has the barriers look at their conditions again. */
  recheck(): void;
}

/** What one kind of step does. `Needs` lists the parts of the run that it uses, and it can reach no others. */
export type Effect<Name extends keyof StepArgs, Needs extends keyof StepContext> = (
  args: StepArgs[Name],
  context: Pick<StepContext, Needs>,
) => void | Promise<void>;
