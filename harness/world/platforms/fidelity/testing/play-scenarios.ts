import { sleep } from '../../../../../fakes/time/clock.ts';
import { givenSchema } from '../../../../contract/given.ts';
import { runContract } from '../../../../runner/run-contract.ts';
import { watchPool } from './watch-pool.ts';

const POLL_MS = 500;
/** How long a pool must keep looking as expected, and how long it is given to get there. */
const STEADY_MS = 6000;
const PATIENCE_MS = 150_000;

const START = { acts: [], expect: { a: 'up', b: 'up', added: 0, sets: 1, replicas: 2, ready: 2 } };

/**
 * Plays all the scenarios at once, in one run of this trial, and returns what each pool looked like after each step.
 * The trial's controller is started only if it is a machine controller. Otherwise the harness plays that part.
 */
export async function playScenarios(trial, cluster, scenarios) {
  const pools = Object.values(scenarios).map((steps, index) => ({ name: `p${index}`, steps }));
  const given = givenSchema.parse({
    pools: Object.fromEntries(
      pools.map(({ name, steps }) => {
        const machines = ['a', 'b'].map((machine) => ({ name: `${name}-${machine}`, load: 'pinned' }));
        return [name, { machines, drainTimeout: steps[0].drainTimeout }];
      }),
    ),
  });
  const run = { world: undefined, plane: undefined, events: [] };
  const done = new AbortController();
  let seen;

  const platform = {
    ...trial.platform,
    start: async (world) => Object.assign(run, { world, plane: await trial.platform.start(world) }).plane,
  };
  const [controller] = trial.controllers;
  async function attach(link) {
    const attached = await controller.attach(link);
    async function start() {
      if (controller.role === 'machine-controller') await attached.start();
      seen = await Promise.all(pools.map((pool) => playPool(run, pool)));
      done.abort();
    }
    return { ...attached, start };
  }
  const contract = { ...trial.contract, given, steps: [{ await: { loops: 1 } }], expect: [] };
  const { journal } = await runContract(
    { contract, invariants: [], platform, controllers: [{ ...controller, attach }] },
    { cluster, seed: 1, realTime: cluster.real, signal: done.signal, onEvent: (event) => run.events.push(event) },
  );
  if (!seen) throw new Error(journal.events.at(-1).text);
  return Object.fromEntries(Object.keys(scenarios).map((title, index) => [title, seen[index]]));
}

async function playPool(run, { name, steps }) {
  const { clock, platformTasks } = run.world;
  const pool = watchPool(run, name);
  const views = [];
  for (const { acts, expect } of [START, ...steps]) {
    await new Promise((resolve) => {
      async function act() {
        for (const one of acts) await one(pool);
        resolve(undefined);
      }
      platformTasks.schedule({ key: `scenario/${name}`, run: act });
    });
    const view = () => Object.fromEntries(Object.keys(expect).map((field) => [field, pool.view()[field]]));
    const began = clock.now();
    let steadySince = began;
    while (clock.now() - steadySince < STEADY_MS && clock.now() - began < PATIENCE_MS) {
      await sleep(clock, POLL_MS);
      if (Object.entries(view()).some(([field, value]) => value !== expect[field])) steadySince = clock.now();
    }
    views.push(view());
  }
  return views.slice(1);
}
