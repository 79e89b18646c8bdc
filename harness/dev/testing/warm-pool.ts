import { EventEmitter } from 'node:events';
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { ThreadsPoolWorker } from 'vitest/node';

/** The thread is replaced this often, so that what one mutant leaves running cannot pile up. */
const RUNS_IN_A_THREAD = 100;

let thread: ThreadsPoolWorker | undefined;
let runs = 0;

/**
 * A vitest pool that keeps its thread from one run to the next. Stryker makes a run for each mutant, and a new thread
 * takes several times longer to load vitest and our dependencies than the tests take. The folder under test is loaded
 * afresh for each run, so no state of one mutant reaches the next.
 */
export const warmPool = {
  name: 'warm',
  createPoolWorker(options) {
    const { root, dir } = options.project.vitest.config;
    const invalidates = readdirSync(resolve(root, dir), { recursive: true }).map((file) => resolve(root, dir, file));
    const isWarm = thread !== undefined;
    thread ??= new ThreadsPoolWorker(options);
    const worker = thread;
    const events = new EventEmitter();
    const relays = ['message', 'error', 'exit'].map((name) => [name, (value) => events.emit(name, value)]);
    const answer = (type) => queueMicrotask(() => events.emit('message', { type, __vitest_worker_response__: true }));
    let config;
    let hasEndedWell = false;

    return {
      name: 'warm',
      on: (name, listener) => events.on(name, listener),
      off: (name, listener) => events.off(name, listener),
      deserialize: (data) => data,
      async start() {
        if (!isWarm) await worker.start();
        for (const [name, relay] of relays) worker.on(name, relay);
      },
      send(message) {
        if (message.type === 'start') config = message.context.config;
        if (message.type === 'stop') hasEndedWell = true;
        // The thread must not be set up twice, nor torn down. It gets each run's test filter with the run itself.
        if (message.type === 'start' && isWarm) answer('started');
        else if (message.type === 'stop') answer('stopped');
        else if (message.type === 'run')
          worker.send({ ...message, context: { ...message.context, config, invalidates } });
        else worker.send(message);
      },
      async stop() {
        for (const [name, relay] of relays) worker.off(name, relay);
        if (hasEndedWell && ++runs % RUNS_IN_A_THREAD !== 0) return;
        thread = undefined;
        await worker.stop();
      },
    };
  },
};
