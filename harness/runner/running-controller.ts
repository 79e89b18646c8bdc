import type { ProcessAction } from '../contract/steps/process.ts';
import { TIMEOUTS } from '../model/timeouts.ts';
import type { Attached, Controller } from '../world/controllers/controller.ts';
import type { Exchange } from '../world/gateway/call.ts';
import type { Recorder } from '../world/recorder.ts';
import type { RunClock } from '../world/time/run-clock.ts';

/** A controller within one run. */
export interface RunningController {
  readonly controller: Controller;
  readonly state: 'stopped' | 'running' | 'paused';
  /** How many times it has given its loop sign. */
  readonly loops: number;
  /** When it last did, on the run's clock. */
  readonly lastLoopAt: number;
  /** How many requests it has sent since it started, apart from watches and the renewal of leases. */
  readonly requests: number;
  /** An action that would change nothing, such as starting a controller that runs, is ignored. */
  do(action: ProcessAction): Promise<void>;
  noteRequest(exchange: Exchange): void;
  /** Says whether this line of its log was a loop sign. */
  noteLogLine(line: string): boolean;
}

export function createRunningController(
  controller: Controller,
  attached: Attached,
  { recorder, clock }: { recorder: Pick<Recorder, 'record'>; clock: Pick<RunClock, 'now' | 'during'> },
): RunningController {
  const { role, loop } = controller;
  let state: RunningController['state'] = 'stopped';
  let loops = 0;
  let requests = 0;
  let lastLoop = Number.NEGATIVE_INFINITY;

  const become = (next: RunningController['state'], type: `process.${'started' | 'killed' | 'paused' | 'resumed'}`) => {
    state = next;
    recorder.record({ type, text: role });
  };

  function countLoop() {
    loops++;
    lastLoop = clock.now();
  }

  return {
    controller,
    get state() {
      return state;
    },
    get loops() {
      return loops;
    },
    get lastLoopAt() {
      return lastLoop;
    },
    get requests() {
      return requests;
    },
    async do(action) {
      if ((action === 'kill' || action === 'restart') && state !== 'stopped') {
        await clock.during(attached.kill());
        become('stopped', 'process.killed');
      }
      if ((action === 'start' || action === 'restart') && state === 'stopped') {
        become('running', 'process.started');
        requests = 0;
        await clock.during(attached.start());
      } else if (action === 'pause' && state === 'running') {
        await clock.during(Promise.resolve(attached.pause()));
        become('paused', 'process.paused');
      } else if (action === 'resume' && state === 'paused') {
        become('running', 'process.resumed');
        await clock.during(Promise.resolve(attached.resume()));
      }
    },
    noteLogLine(line) {
      const isSign = typeof loop === 'object' && loop.orLog !== undefined && line.includes(loop.orLog);
      if (isSign) countLoop();
      return isSign;
    },
    noteRequest({ call: { method, url }, names, watch }) {
      if (watch || url.searchParams.get('continue')) return;
      if (!url.pathname.includes('/leases')) requests++;
      const isSign =
        typeof loop === 'object'
          ? method === loop.method && url.pathname.endsWith(loop.path)
          : loop === 'reads' && names.includes('pool.read') && clock.now() - lastLoop >= TIMEOUTS.loopGap;
      if (isSign) countLoop();
    },
  };
}
