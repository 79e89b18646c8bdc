import type { ProcessAction } from '../contract/steps/process.ts';
import type { Attached } from '../world/controllers/controller.ts';
import type { Recorder } from '../world/recorder.ts';
import type { RunClock } from '../world/time/run-clock.ts';
import type { Faults } from './faults.ts';
import { createRestartPolicy, MOST_CRASHES } from './restart-policy.ts';

/** One replica of a controller, which is started again whenever it exits by itself. */
export interface RunningProcess {
  /** What the journal and the log call it. */
  readonly name: string;
  readonly state: 'stopped' | 'running' | 'paused' | 'backing-off';
  /** How many times it has exited by itself. */
  readonly exits: number;
  /** An action that would change nothing, such as starting a process that runs, is ignored. */
  do(action: ProcessAction): Promise<void>;
  noteExit(how: string): void;
}

/** What a process needs of its run. */
export interface Supervision {
  recorder: Pick<Recorder, 'record'>;
  clock: Pick<RunClock, 'now' | 'during' | 'after' | 'mode'>;
  faults: Pick<Faults, 'watch' | 'anyHasFired'>;
  lastLinesOf(process: string): string[];
  isOver(): boolean;
  recheck(): void;
  /** Ends the run as an `error`. */
  breakDown(message: string): void;
}

interface ProcessOptions extends Supervision {
  name: string;
  attached: Attached;
  hasComeUp(lifeMs: number): boolean;
  hasSentRequest(): boolean;
  onStart(): void;
}

export function createRunningProcess(options: ProcessOptions): RunningProcess {
  const { name, attached, recorder, clock, faults } = options;
  const decide = createRestartPolicy(clock.mode === 'aged');
  let state: RunningProcess['state'] = 'stopped';
  let exits = 0;
  let life = { since: 0, sawFault: () => false, wasFrozen: false };
  let cancelRestart = () => {};

  function become(next: typeof state, verb: 'started' | 'killed' | 'paused' | 'resumed', actor?: 'platform') {
    cancelRestart();
    state = next;
    recorder.record({ type: `process.${verb}`, text: name }, actor && { actor });
  }

  async function start(actor?: 'platform') {
    become('running', 'started', actor);
    life = { since: clock.now(), sawFault: faults.watch(), wasFrozen: false };
    options.onStart();
    await clock.during(attached.start());
  }

  function restart() {
    if (options.isOver()) return;
    start('platform').then(options.recheck, (error: Error) => options.breakDown(error.message));
  }

  return {
    name,
    get state() {
      return state;
    },
    get exits() {
      return exits;
    },
    async do(action) {
      if ((action === 'kill' || action === 'restart') && state !== 'stopped') {
        cancelRestart();
        await clock.during(attached.kill());
        become('stopped', 'killed');
      }
      // A step that freezes a process between two of its lives must still keep it from acting.
      if (action === 'pause' && state === 'backing-off') await start('platform');
      if ((action === 'start' || action === 'restart') && state === 'stopped') await start();
      else if (action === 'pause' && state === 'running') {
        life.wasFrozen = true;
        await clock.during(Promise.resolve(attached.pause()));
        become('paused', 'paused');
      } else if (action === 'resume' && state === 'paused') {
        become('running', 'resumed');
        await clock.during(Promise.resolve(attached.resume()));
      }
    },
    noteExit(how) {
      const lengthMs = clock.now() - life.since;
      const hasComeUp = options.hasComeUp(lengthMs);
      // A start-up that the scenario cannot have disturbed would fail again, so no back-off is worth waiting for.
      const couldNotice = hasComeUp || (options.hasSentRequest() && (life.wasFrozen || faults.anyHasFired()));
      const wasProvoked = couldNotice && (life.wasFrozen || life.sawFault());
      const decision = decide({ lengthMs, wasProvoked, hasComeUp });
      const ended = `The ${name} ended with ${how}`;
      if ('giveUp' in decision) {
        const often =
          decision.giveUp === 'keeps crashing' ? `, and has crashed ${MOST_CRASHES} times with no fault open` : '';
        return options.breakDown([`${ended}${often}. Its last lines:`, ...options.lastLinesOf(name)].join('\n'));
      }
      exits++;
      state = 'backing-off';
      const { restartInMs: ms } = decision;
      recorder.record({ type: 'process.exited', text: name, after: { how, ms } }, { actor: 'platform' });
      recorder.record({
        type: 'note',
        text: `${ended}${wasProvoked ? '' : ' with no fault open'}, and was restarted.`,
      });
      cancelRestart = clock.after(ms, restart);
      options.recheck();
    },
  };
}
