import { sleep } from '../../fakes/time/clock.ts';
import { formatDuration } from '../contract/duration.ts';
import type { TimeMode } from '../judge/journal.ts';
import { changesFleet, type Role } from '../model/event.ts';
import type { Fleet } from '../model/fleet.ts';
import { TIMEOUTS } from '../model/timeouts.ts';
import type { Gateway } from '../world/gateway/gateway.ts';
import type { ControlPlane, World } from '../world/platforms/platform.ts';
import type { Recorder } from '../world/recorder.ts';
import { ageNodes } from '../world/time/age-nodes.ts';
import { ability } from './ability.ts';
import type { Faults } from './faults.ts';
import type { RunningController } from './running-controller.ts';
import { Halt, type Waiting } from './waiting.ts';

interface BarrierOptions {
  world: World;
  time: TimeMode;
  patienceMs: number;
  plane: ControlPlane;
  gateway: Gateway;
  faults: Faults;
  controllers: ReadonlyMap<Role, RunningController>;
  recorder: Recorder;
  fleet: Fleet;
  waiting: Waiting;
  /** Whether the contract has reached its last step, and ending the run now would leave something undone. */
  hasWorkLeft(): boolean;
}

export type Barriers = ReturnType<typeof createBarriers>;

const BUSY_ROUNDS = 100;
const never = () => false;

/** The ways in which a step can wait. A slow controller is as quiet as a finished one, so they count its turns. */
export function createBarriers(options: BarrierOptions) {
  const { world, time, patienceMs, plane, gateway, faults, controllers, recorder, fleet, waiting } = options;

  /** Waits until every running controller has begun a loop, or has answered a probe, after this moment. */
  async function round(done: () => boolean): Promise<void> {
    const running = [...controllers.values()].filter(({ state }) => state === 'running');
    if (running.length === 0) throw new Halt('stuck', 'No controller is running, so none can have a turn.');
    const proofs = await Promise.all(running.map(challenge));
    if (await waiting.until(() => done() || proofs.every((proven) => proven()), patienceMs)) return;
    const { role, loop } = (running[proofs.findIndex((proven) => !proven())] as RunningController).controller;
    const sign =
      loop === 'probe' ? 'answer to a probe' : loop === 'reads' ? 'read of a pool' : `${loop.method} ${loop.path}`;
    throw new Halt(
      'stuck',
      `There is no proof that the ${role} had its turn: no ${sign} in ${formatDuration(patienceMs)}.`,
    );
  }

  async function challenge(running: RunningController): Promise<() => boolean> {
    const { loops, controller } = running;
    if (controller.loop !== 'probe') return () => running.loops > loops;
    await sleep(world.clock, TIMEOUTS.probeGap[controller.inProcess ? 'inProcess' : 'external']);
    return recorder.writeSection({ actor: 'scenario' }, () =>
      ability(plane, 'probe')({ lagging: faults.isOpen('lag') }),
    );
  }

  /** The loop that is under way may have read the old state, so it does not count. */
  async function awaitLoops(loops: number): Promise<void> {
    for (let begun = 0; begun <= loops; begun++) await round(never);
  }

  /** Waits until the controllers have had several whole turns in which nothing changed or was in flight. */
  async function awaitRest(done: () => boolean = never): Promise<'done' | 'rest' | 'restless'> {
    const needed = 1 + Math.max(...[...controllers.values()].map(({ controller }) => controller.quietLoops));
    const limit = BUSY_ROUNDS + 4 * fleet.machines.size;
    let quiet = 0;
    for (let rounds = 0; quiet < needed; rounds++) {
      if (quiet === 0 && rounds > limit) return 'restless';
      const since = recorder.events.length;
      await round(done);
      if (done()) return 'done';
      const changed = recorder.events.slice(since).some(changesFleet);
      quiet = changed || world.platformTasks.busy() ? 0 : quiet + 1;
      if (quiet === needed && !(await waiting.until(() => !gateway.busy(), TIMEOUTS.lastWrite))) quiet = 0;
    }
    return 'rest';
  }

  /** Lets time pass, or less of it if `done` holds first. Where waiting would be real, it ages the world instead. */
  async function advance(ms: number, done: () => boolean = never): Promise<void> {
    if (time === 'aged') {
      return recorder.writeSection({ actor: 'scenario' }, async () => {
        recorder.observe({ type: 'time.advanced', after: { ms, aged: true } });
        await ageNodes(world.objectCache, ms);
        await plane.age?.(ms);
      });
    }
    const start = world.clock.now();
    await waiting.until(done, ms);
    recorder.record({ type: 'time.advanced', after: { ms: Math.min(ms, world.clock.now() - start), aged: false } });
  }

  /** A controller at rest may be waiting on a timer, so it is given time before work left undone counts against it. */
  async function settle() {
    const state = await awaitRest();
    const finished = () => !options.hasWorkLeft();
    if (state !== 'rest' || finished()) return state;
    if (time !== 'aged' || !(await waiting.until(finished, TIMEOUTS.agedGrace)))
      await advance(TIMEOUTS.lastChance, finished);
    return awaitRest();
  }

  return {
    patienceMs,
    until: (done: () => boolean) => waiting.until(done, patienceMs),
    awaitLoops,
    awaitRest,
    advance,
    settle,
  };
}
