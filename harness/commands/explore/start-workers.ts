import { once } from 'node:events';
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Role } from '../../model/event.ts';
import type { SubjectOptions } from '../run/subjects.ts';
import type { Executor } from './executor.ts';

const WORKER = new URL(`./worker${extname(import.meta.url)}`, import.meta.url);
/**
 * Nearly all objects of a run are short-lived. A large young generation lets them be collected before V8 promotes them.
 */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 96 };

/**
 * Starts an executor that gives each concurrent call its own worker thread. A run on virtual time never waits, so only
 * threads can run several at once.
 */
export function startWorkers(subjects: { options: SubjectOptions; roles: readonly Role[] }): {
  execute: Executor;
  stop(): Promise<unknown>;
} {
  const all: Worker[] = [];
  const free: Worker[] = [];

  function start(): Worker {
    const worker = new Worker(WORKER, { workerData: subjects, resourceLimits: RESOURCE_LIMITS });
    all.push(worker);
    return worker;
  }

  return {
    async execute(...job) {
      const worker = free.pop() ?? start();
      worker.postMessage(job);
      const [runSummary] = await once(worker, 'message');
      free.push(worker);
      return runSummary;
    },
    stop: () => Promise.all(all.map((worker) => worker.terminate())),
  };
}
