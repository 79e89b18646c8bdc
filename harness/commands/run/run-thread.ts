import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Evidence, runContract, Trial } from '../../runner/run-contract.ts';
import { bundled } from '../../system/files/bundled.ts';
import type { ClockOptions } from '../../world/time/choose-clock.ts';
import type { SubjectOptions } from './subjects.ts';

/** A trial of the reference, without the parts that cannot be sent to another thread. */
export interface Job extends Pick<Trial, 'contract' | 'invariants' | 'flaws'> {
  subject: Pick<SubjectOptions, 'platform' | 'defect' | 'alongside' | 'replicas'>;
  seed: number;
  clock: ClockOptions['clock'];
}

/**
 * Starts a thread that runs trials on virtual time, one after another. Such a run never waits, so only threads can run
 * several at once. Its events are reported when it has ended.
 */
export function startRunThread({ defect, alongside, replicas }: SubjectOptions) {
  const worker = new Worker(bundled('dist/bundle/run-worker.js'));
  /** Set if the thread has crashed, which it may do while no run is waiting for it. */
  let crash: Error | undefined;
  worker.on('error', (error) => {
    crash = error;
  });
  const interrupt = () => worker.postMessage('interrupt');

  const run: typeof runContract = async (
    { contract, invariants, flaws, platform },
    { seed, clock, signal, onEvent },
  ) => {
    if (crash) throw crash;
    const subject = { platform: platform.name, defect, alongside, replicas };
    worker.postMessage({ contract, invariants, flaws, subject, seed, clock } satisfies Job);
    signal?.addEventListener('abort', interrupt);
    if (signal?.aborted) interrupt();
    try {
      const [evidence] = (await once(worker, 'message')) as [Evidence];
      for (const event of evidence.journal.events) onEvent?.(event, evidence.judgement.violations);
      return evidence;
    } finally {
      signal?.removeEventListener('abort', interrupt);
    }
  };
  return { run, stop: () => worker.terminate() };
}
