import type { Fleet } from '../../model/fleet.ts';
import { TIMEOUTS } from '../../model/timeouts.ts';
import type { Gateway } from '../../world/gateway/gateway.ts';
import type { ControlPlane, World } from '../../world/platforms/platform.ts';
import type { Recorder } from '../../world/recorder.ts';
import { ageNodes } from '../../world/time/age-nodes.ts';
import type { RunClock } from '../../world/time/run-clock.ts';
import { ability } from '../ability.ts';
import type { Faults } from '../faults.ts';
import type { RunningController } from '../running-controller.ts';
import { type Barriers, createBarriers } from './barriers.ts';
import { countedTurns } from './counted-turns.ts';
import { byAgeing, byWaiting } from './passing-time.ts';
import { sleepingTurns } from './sleeping-turns.ts';
import type { Waiting } from './waiting.ts';

interface RunParts {
  clock: RunClock;
  horizonMs: number;
  world: World;
  plane: ControlPlane;
  gateway: Gateway;
  faults: Faults;
  controllers: readonly RunningController[];
  recorder: Recorder;
  fleet: Fleet;
  waiting: Waiting;
}

/** Gives a run the barriers that suit its clock. This is the only part of the runner that asks which clock it has. */
export function barriersFor(parts: RunParts): Barriers & { turnsProveLife: boolean } {
  const { clock, horizonMs, world, plane, gateway, faults, controllers, recorder, fleet, waiting } = parts;
  const { platformTasks } = world;
  const { changes } = recorder;
  const aged = clock.mode === 'aged';
  const patienceMs = aged
    ? Math.max(...controllers.map(({ controller }) => controller.patienceMs))
    : Math.max(2 * horizonMs, TIMEOUTS.unhurriedPatience);

  const probe = () =>
    recorder.writeSection({ actor: 'scenario' }, () => ability(plane, 'probe')({ lagging: faults.isOpen('lag') }));
  // Where a horizon really passes, that shows rest. Aged time has only the quiet loops, after the one under way.
  const quietRounds = aged ? 1 + Math.max(...controllers.map(({ controller }) => controller.quietLoops)) : 1;
  const turns = clock.asleep
    ? sleepingTurns({ asleep: clock.asleep, waiting, controllers, horizonMs, changes })
    : countedTurns({ clock, waiting, controllers, patienceMs, quietRounds, probe });

  async function age(ms: number) {
    await ageNodes(world.objectCache, ms);
    await plane.age?.(ms);
    platformTasks.age(ms);
  }
  const isMidway = () =>
    [...fleet.machines.values()].some(
      ({ live, marked, node }) => live && node.ready && (marked || node.cordoned || node.taints.length > 0),
    );

  const barriers = createBarriers({
    turns,
    passTime: aged ? byAgeing({ clock, waiting, recorder, age, isMidway }) : byWaiting({ clock, waiting, recorder }),
    waiting,
    horizonMs,
    patienceMs,
    needsTurnsAfterWait: () => aged && controllers.some(({ state }) => state === 'running'),
    platformTasks,
    isGatewayBusy: gateway.busy,
    changes,
    // Far more than it takes to replace every machine and to move every pod.
    busyRounds: () => 100 + 4 * fleet.machines.size + fleet.pods.size,
  });
  return { ...barriers, turnsProveLife: turns.proveLife };
}
