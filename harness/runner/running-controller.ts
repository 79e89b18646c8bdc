import type { Attached, Controller } from '../world/controllers/controller.ts';
import type { Exchange } from '../world/gateway/call.ts';
import type { Role } from '../model/event.ts';
import type { Timeline } from '../world/recorder.ts';

export const PROCESS_ACTIONS = ['kill', 'start', 'restart', 'pause', 'resume'] as const;
type ProcessAction = (typeof PROCESS_ACTIONS)[number];

/** A controller within one run. */
export interface Player {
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

export type Cast = Map<Role, Player>;

/** Reads that follow each other more closely than this are taken for parts of one loop. */
const LOOP_GAP_MS = 250;

export function createPlayer(controller: Controller, attached: Attached, timeline: Timeline): Player {
  const { role, loop } = controller;
  let state: Player['state'] = 'stopped';
  let loops = 0;
  let lastLoop = Number.NEGATIVE_INFINITY;

  const become = (next: Player['state'], type: `process.${'started' | 'killed' | 'paused' | 'resumed'}`) => {
    state = next;
    timeline.record({ type, text: role });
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
          ? names.includes('pool.read') && now - lastLoop >= LOOP_GAP_MS
          : method === loop.method && url.pathname.endsWith(loop.path);
      if (!isSign) return;
      loops++;
      lastLoop = now;
    },
  };
}
