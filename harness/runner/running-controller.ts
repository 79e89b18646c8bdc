import type { ProcessAction, Replicas } from '../contract/steps/process.ts';
import type { Event } from '../model/event.ts';
import { processName } from '../model/process-name.ts';
import { TIMEOUTS } from '../model/timeouts.ts';
import type { Attached, Controller } from '../world/controllers/controller.ts';
import type { Exchange } from '../world/gateway/call.ts';
import { createRunningProcess, type RunningProcess, type Supervision } from './running-process.ts';

/** A controller within one run. Its replicas count as one, since only their leader is meant to work. */
export interface RunningController {
  readonly controller: Controller;
  readonly processes: readonly RunningProcess[];
  /** The replica that last wrote a Lease. A controller that runs alone has none. */
  readonly leader: RunningProcess | undefined;
  /** It is running if any replica is, or is about to be restarted. While it is excused it counts as paused. */
  readonly state: 'stopped' | 'running' | 'paused';
  /** How many times it has given its loop sign. */
  readonly loops: number;
  /** When it last did, on the run's clock. */
  readonly lastLoopAt: number;
  /** How many requests it has sent since it started, apart from watches and the renewal of leases. */
  readonly requests: number;
  /** Acts on every replica, unless told which. */
  do(action: ProcessAction, which?: Replicas): Promise<void>;
  /** Spares it from having to show its turns, until the returned function is called. */
  excuse(): () => void;
  /** `replica` counts from 1, and is absent for a controller that runs alone. */
  add(attached: Attached, replica?: number): RunningProcess;
  noteRequest(exchange: Exchange): void;
  /** Says whether this request of the controller's has made its sender the leader. */
  noteAnswer(request: Event): boolean;
  /** Says whether this line of its log was a loop sign. */
  noteLogLine(line: string): boolean;
}

export function createRunningController(controller: Controller, supervision: Supervision): RunningController {
  const { role, loop } = controller;
  const { clock } = supervision;
  const processes: RunningProcess[] = [];
  let leader: RunningProcess | undefined;
  let loops = 0;
  let requests = 0;
  let excuses = 0;
  let hasSent = false;
  let lastLoop = Number.NEGATIVE_INFINITY;

  function countLoop() {
    loops++;
    lastLoop = clock.now();
  }

  /** An event-driven controller has no loop to show, so it must have outlived its start-up. */
  const hasComeUp = (lifeMs: number) => loops > 0 || (loop === 'probe' && hasSent && lifeMs >= TIMEOUTS.turn);

  return {
    controller,
    processes,
    get leader() {
      return leader;
    },
    get state() {
      const states = processes.map(({ state }) => state);
      if (states.includes('running') || states.includes('backing-off')) return excuses > 0 ? 'paused' : 'running';
      return states.includes('paused') ? 'paused' : 'stopped';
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
    async do(action, which = 'all') {
      const chosen = processes.filter((one) => which === 'all' || (one === leader) === (which === 'leader'));
      // All are killed before any starts again, so that none takes over in between.
      if (action === 'restart') for (const one of chosen) await one.do('kill');
      for (const one of chosen) await one.do(action === 'restart' ? 'start' : action);
    },
    excuse() {
      excuses++;
      return () => void excuses--;
    },
    add(attached, replica) {
      const name = processName({ role, replica });
      const onStart = () => {
        if (processes.every((one) => one.name === name || one.state !== 'running')) requests = 0;
      };
      const hasSentRequest = () => hasSent;
      const added = createRunningProcess({ ...supervision, name, attached, hasComeUp, hasSentRequest, onStart });
      processes.push(added);
      return added;
    },
    noteLogLine(line) {
      const isSign = typeof loop === 'object' && loop.orLog !== undefined && line.includes(loop.orLog);
      if (isSign) countLoop();
      return isSign;
    },
    noteRequest({ call: { method, url }, names, watch }) {
      hasSent = true;
      if (watch || url.searchParams.get('continue')) return;
      if (!url.pathname.includes('/leases')) requests++;
      const isSign =
        typeof loop === 'object'
          ? method === loop.method && url.pathname.endsWith(loop.path)
          : loop === 'reads' && names.includes('pool.read') && clock.now() - lastLoop >= TIMEOUTS.loopGap;
      if (isSign) countLoop();
    },
    noteAnswer({ replica, request }) {
      const sender = replica === undefined ? undefined : processes[replica - 1];
      const holdsLease = request?.names.includes('lease.write') && Number(request.status) < 300;
      if (!sender || !holdsLease || sender === leader) return false;
      leader = sender;
      return true;
    },
  };
}
