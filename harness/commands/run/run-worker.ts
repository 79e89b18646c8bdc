// The entry of the thread that `run-thread.ts` starts.

import { parentPort } from 'node:worker_threads';
import { runContract } from '../../runner/run-contract.ts';
import { startCluster } from '../../world/clusters/start-cluster.ts';
import { trialOf } from './plan.ts';
import type { Job } from './run-thread.ts';
import { type Subject, subjectsOf } from './subjects.ts';

const cluster = await startCluster({ name: 'embedded' });
const interruption = new AbortController();

async function run({ contract, invariants, flaws, subject, seed, clock }: Job) {
  const [resolved] = await subjectsOf(subject, [contract.role]);
  const trial = await trialOf(contract, invariants, resolved as Subject);
  return runContract({ ...trial, flaws }, { cluster, seed, clock, signal: interruption.signal });
}

parentPort?.on('message', async (message: Job | 'interrupt') =>
  message === 'interrupt' ? interruption.abort() : parentPort?.postMessage(await run(message)),
);
