import type { ProcessAction } from '../contract/steps/process.ts';
import { TIMEOUTS } from '../model/timeouts.ts';
import type { Attached, Controller } from '../world/controllers/controller.ts';
import type { Exchange } from '../world/gateway/call.ts';
import type { Recorder } from '../world/recorder.ts';

/** A controller within one run. */
export interface RunningController {
  readonly controller: Controller;
  readonly state: 'stopped' | 'running' | 'paused';
  /** How many times it has given its loop sign. */
  readonly loops: number;
  /** Doing what is already so does nothing. */
  do(action: ProcessAction): Promise<void>;
  see(exchange: Exchange, now: number): void;
  /** Says whether this line of its log was a loop sign. */
  hear(line: string): boolean;
}

export function createRunningController(
  controller: Controller,
  attached: Attached,
  recorder: Recorder,
): RunningController {
  const { role, loop } = controller;
  let state: RunningController['state'] = 'stopped';
  let loops = 0;
  let lastLoop = Number.NEGATIVE_INFINITY;

  const become = (next: RunningController['state'], type: `process.${'started' | 'killed' | 'paused' | 'resumed'}`) => {
    state = next;
    recorder.record({ type, text: role });
  };

  return {
    controller,
    get state() {
      return state;
    },
    get loops() {
      return loops;
    },
    async do(action) {
      if ((action === 'kill' || action === 'restart') && state !== 'stopped') {
        await attached.kill();
        become('stopped', 'process.killed');
      }
      if ((action === 'start' || action === 'restart') && state === 'stopped') {
        become('running', 'process.started');
        await attached.start();
      } else if (action === 'pause' && state === 'running') {
        await attached.pause();
        become('paused', 'process.paused');
      } else if (action === 'resume' && state === 'paused') {
        become('running', 'process.resumed');
        await attached.resume();
      }
    },
    hear(line) {
      const isSign = typeof loop === 'object' && loop.orLog !== undefined && line.includes(loop.orLog);
      if (isSign) loops++;
      return isSign;
    },
    see({ call: { method, url }, names, watch }, now) {
      if (loop === 'probe' || watch || url.searchParams.get('continue')) return;
      const isSign =
        loop === 'reads'
          ? names.includes('pool.read') && now - lastLoop >= TIMEOUTS.loopGap
          : method === loop.method && url.pathname.endsWith(loop.path);
      if (!isSign) return;
      loops++;
      lastLoop = now;
    },
  };
}
