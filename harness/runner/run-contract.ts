import { seededRandom } from '../../fakes/random.ts';
import type { Contract, Invariant } from '../contract/contract.ts';
import type { Journal, JournalHeader } from '../judge/journal.ts';
import { conclude, type Judgement } from '../judge/judge.ts';
import type { Violation } from '../judge/monitor.ts';
import type { Event } from '../model/event.ts';
import type { Cluster } from '../world/clusters/cluster.ts';
import type { Controller } from '../world/controllers/controller.ts';
import { UnknownVariable } from '../world/controllers/template.ts';
import type { Participants, Platform } from '../world/platforms/platform.ts';
import { type ClockChoice, type ClockOptions, chooseClock } from '../world/time/choose-clock.ts';
import { createRunClock } from '../world/time/create-run-clock.ts';
import { onRunTime } from '../world/time/fast-forward/on-run-time.ts';
import { ClockUnavailable, NeverAsleep } from '../world/time/run-clock.ts';
import { assembleRun, horizonOf } from './assemble-run.ts';
import { Halt } from './barriers/waiting.ts';
import type { LogLine } from './controller-log.ts';
import { play } from './play.ts';

/** One contract, on one platform, with the controller under test first. */
export interface Trial {
  contract: Contract;
  invariants: Invariant[];
  platform: Platform;
  controllers: readonly [Controller, ...Controller[]];
  /** How many replicas of the controller under test run, if there are several. */
  replicas?: number;
  /** What keeps the contract from doing its job here. It goes into the journal's header. */
  flaws?: string[];
}

interface Conditions extends ClockOptions {
  cluster: Cluster;
  seed: number;
  /** What the journal is to say about the program under test. */
  program?: JournalHeader['program'];
  /** The same for the program alongside. */
  alongsideProgram?: JournalHeader['program'];
  signal?: AbortSignal;
  onEvent?(event: Event, violations: readonly Violation[]): void;
}

export interface Evidence {
  journal: Journal;
  judgement: Judgement;
  /** Whether an expectation could not be evaluated. The verdict does not show it if another one was broken. */
  hasJudgeError: boolean;
  log: LogLine[];
}

export function participantsOf({ controllers }: Pick<Trial, 'controllers'>): Participants {
  return {
    roles: controllers.map(({ role }) => role),
    features: controllers.flatMap(({ features }) => features),
    options: Object.assign({}, ...controllers.map(({ options }) => options).reverse()),
    definitions: controllers.flatMap(({ definitions }) => definitions),
  };
}

/** Whatever happens once the cluster is leased ends in a journal, and leaves nothing running. */
export async function runContract(trial: Trial, conditions: Conditions): Promise<Evidence> {
  const choose = () => chooseClock(conditions, trial.controllers, conditions.cluster.real);
  try {
    return await runOn(choose(), trial, conditions);
  } catch (error) {
    if (!(error instanceof ClockUnavailable)) throw error;
    // What a wrapper script starts is known only now. The controller remembers it, so later runs need no second start.
    trial.controllers[0].clockObstacle = error.message;
    return runOn(choose(), trial, conditions);
  }
}

async function runOn({ mode, reason }: ClockChoice, trial: Trial, conditions: Conditions): Promise<Evidence> {
  const { contract, invariants, platform, controllers } = trial;
  const { cluster, seed, signal, onEvent } = conditions;
  const clock = createRunClock(mode);
  const header: JournalHeader = {
    apiVersion: 'scalesafe/v1',
    kind: 'Journal',
    contract,
    invariants,
    platform: platform.name,
    controller: controllers[0].name,
    ...(conditions.program && { program: conditions.program }),
    ...(trial.replicas && { replicas: trial.replicas }),
    ...alongsideOf(trial, conditions),
    cluster: cluster.name,
    seed,
    time: mode,
    timeReason: reason,
    horizonMs: horizonOf(controllers),
    ...(trial.flaws?.length ? { flaws: trial.flaws } : {}),
  };
  const participants = participantsOf(trial);
  const byName = [...(platform.definitions?.(participants) ?? []), ...participants.definitions].map(
    (one) => [one.metadata.name, one] as const,
  );
  const tenancy = await cluster.lease({
    clock,
    random: seededRandom(-seed),
    definitions: [...new Map(byName).values()],
  });

  const api = cluster.real && mode === 'fast-forward' ? onRunTime(tenancy.api, tenancy.namespace, clock) : tenancy.api;
  const run = assembleRun({
    header,
    platform,
    participants,
    controllers,
    tenancy: { ...tenancy, api },
    clock,
    onEvent,
  });
  const interrupt = () => run.waiting.halt(new Halt('interrupted', 'The run was interrupted.'));
  signal?.addEventListener('abort', interrupt);
  if (signal?.aborted) interrupt();
  try {
    const played = play(run, contract).then(
      () => COMPLETED,
      (error) => {
        if (isAboutSetUp(error)) throw error;
        if (error instanceof Halt) run.waiting.halt(error);
        else run.onError(error);
        return run.waiting.halted;
      },
    );
    const { outcome, message } = await clock.run(Promise.race([run.waiting.halted, played])).catch((error) => {
      if (isAboutSetUp(error)) throw error;
      return new Halt(error instanceof NeverAsleep ? 'stuck' : 'broken', error.message);
    });
    run.recorder.record({ type: 'run.ended', outcome, ...(message && { text: message }) });
  } finally {
    signal?.removeEventListener('abort', interrupt);
    await run.close();
    clock.stop();
    // A server that has died has nothing to release, and the journal already says that it died.
    await tenancy.release().catch(() => {});
  }
  const journal = { header, events: run.recorder.events };
  return {
    journal,
    judgement: conclude(journal, run.monitor),
    hasJudgeError: run.monitor.errors.length > 0,
    log: run.log.lines(),
  };
}

/** The reference that a contract asks for alongside is left out, since the contract in the header says it already. */
function alongsideOf({ contract, controllers: [, other] }: Trial, { alongsideProgram: program }: Conditions) {
  if (!other || (other.inProcess && other.role === contract.alongside)) return {};
  return { alongside: { role: other.role, controller: other.name, ...(program && { program }) } };
}

const COMPLETED = { outcome: 'completed', message: '' } as const;

/** These say nothing about the contract, so they give no journal. */
const isAboutSetUp = (error: unknown) => error instanceof UnknownVariable || error instanceof ClockUnavailable;
