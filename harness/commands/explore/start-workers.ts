import { once } from 'node:events';
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Role } from '../../model/event.ts';
import type { SubjectOptions } from '../run/subjects.ts';
import type { Bench } from './bench.ts';

const WORKER = new URL(`./worker${extname(import.meta.url)}`, import.meta.url);
/** A run's garbage is nearly all young. With room for it to die there, it is never copied to the old heap. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 96 };

/** Virtual time never waits, so only threads can run its schedules side by side. Each call under way gets its own. */
export function startWorkers(subjects: { options: SubjectOptions; roles: readonly Role[] }): {
  bench: Bench;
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
    async bench(...job) {
      const worker = free.pop() ?? start();
      worker.postMessage(job);
      const [outcome] = await once(worker, 'message');
      free.push(worker);
      return outcome;
    },
    stop: () => Promise.all(all.map((worker) => worker.terminate())),
  };
}
