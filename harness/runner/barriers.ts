import { sleep } from '../../fakes/time/clock.ts';
import { formatDuration } from '../contract/duration.ts';
import { changesFleet } from '../model/event.ts';
import type { Player } from './running-controller.ts';
import { ability, type Run } from './run.ts';
import { Halt } from './waiting.ts';

// A quiet spell proves nothing: a slow controller is quiet too. So progress is measured in the controllers' own turns.

/** Watches of different kinds are not ordered, so a probe leaves the others a moment to arrive. */
const PROBE_GAP_MS = { inProcess: 20, external: 200 };
const BUSY_ROUNDS = 100;

const never = () => false;

/** Waits until every running controller has begun a loop, or has answered a probe, after this moment. */
async function round(run: Run, done: () => boolean): Promise<void> {
  const players = [...run.cast.values()].filter(({ state }) => state === 'running');
  if (players.length === 0) throw new Halt('stuck', 'No controller is running, so none can have a turn.');
  const proofs = await Promise.all(players.map((player) => challenge(run, player)));
  if (await run.waiting.until(() => done() || proofs.every((proven) => proven()), run.patienceMs)) return;
  const { role, loop } = (players[proofs.findIndex((proven) => !proven())] as Player).controller;
  const sign =
    loop === 'probe' ? 'answer to a probe' : loop === 'reads' ? 'read of a pool' : `${loop.method} ${loop.path}`;
  throw new Halt(
    'stuck',
    `There is no proof that the ${role} had its turn: no ${sign} in ${formatDuration(run.patienceMs)}.`,
  );
}

async function challenge(run: Run, player: Player): Promise<() => boolean> {
  const { loops, controller } = player;
  if (controller.loop !== 'probe') return () => player.loops > loops;
  await sleep(run.world.clock, PROBE_GAP_MS[controller.inProcess ? 'inProcess' : 'external']);
  return run.timeline.turn({ actor: 'scenario' }, () => ability(run, 'probe')({ lagging: run.faults.isOpen('lag') }));
}

/** The loop that is under way may have read the old state, so it does not count. */
export async function awaitLoops(run: Run, loops: number): Promise<void> {
  for (let begun = 0; begun <= loops; begun++) await round(run, never);
}

/**
 * Waits until the controllers have had several whole turns in which nothing changed or was in flight, or until `done`.
 * Says `restless` of a fleet that changes in far more turns than it has machines.
 */
export async function awaitRest(run: Run, done: () => boolean = never): Promise<'done' | 'rest' | 'restless'> {
  const { timeline, gateway, world, referee, cast } = run;
  const needed = 1 + Math.max(...[...cast.values()].map(({ controller }) => controller.quietLoops));
  const limit = BUSY_ROUNDS + 4 * referee.fleet.machines.size;
  let quiet = 0;
  for (let rounds = 0; quiet < needed; rounds++) {
    if (quiet === 0 && rounds > limit) return 'restless';
    const since = timeline.events.length;
    await round(run, done);
    if (done()) return 'done';
    const changed = timeline.events.slice(since).some(changesFleet);
    quiet = changed || world.backstage.busy() ? 0 : quiet + 1;
    // Some write is always in flight at a loop sign that is itself a write, so this is asked once, with a grace.
    if (quiet === needed && !(await run.waiting.until(() => !gateway.busy(), 1000))) quiet = 0;
  }
  return 'rest';
}
