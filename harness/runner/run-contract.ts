import { seededRandom } from '../../fakes/random.ts';
import { createRealClock } from '../../fakes/time/real-clock.ts';
import { createVirtualClock } from '../../fakes/time/virtual-clock.ts';
import type { Contract, Invariant } from '../contract/contract.ts';
import { resolveStep } from '../contract/steps/index.ts';
import type { Journal, JournalHeader } from '../judge/journal.ts';
import { conclude, type Judgement } from '../judge/judge.ts';
import type { Event, RunOutcome } from '../model/event.ts';
import type { Cluster } from '../world/clusters/cluster.ts';
import type { Controller } from '../world/controllers/controller.ts';
import { UnknownVariable } from '../world/controllers/template.ts';
import type { Participants, Platform } from '../world/platforms/platform.ts';
import { assembleRun } from './assemble-run.ts';
import type { LogLine } from './controller-log.ts';
import { perform } from './steps/index.ts';

import { Halt } from './waiting.ts';

/** One contract, on one platform, with the controller under test first. */
export interface Trial {
  contract: Contract;
  invariants: Invariant[];
  platform: Platform;
  controllers: readonly [Controller, ...Controller[]];
}

interface Conditions {
  cluster: Cluster;
  seed: number;
  /** On a real clock, wait for time to pass instead of ageing the world. */
  realTime?: boolean;
  signal?: AbortSignal;
  onEvent?(event: Event): void;
}

export interface Evidence {
  journal: Journal;
  judgement: Judgement;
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
  const { contract, invariants, platform, controllers } = trial;
  const { cluster, seed, realTime, signal, onEvent } = conditions;
  const virtual = !cluster.real && controllers.every(({ inProcess }) => inProcess);
  const clock = virtual ? createVirtualClock() : createRealClock();
  const header: JournalHeader = {
    apiVersion: 'scalesafe/v1',
    kind: 'Journal',
    contract,
    invariants,
    platform: platform.name,
    controller: controllers[0].name,
    cluster: cluster.name,
    seed,
    time: virtual ? 'virtual' : realTime ? 'real' : 'aged',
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

  const run = assembleRun({ header, platform, participants, controllers, tenancy, clock, onEvent });
  const interrupt = () => run.waiting.halt(new Halt('interrupted', 'The run was interrupted.'));
  signal?.addEventListener('abort', interrupt);
  if (signal?.aborted) interrupt();
  try {
    const halt = (error: unknown) => (error instanceof Halt ? run.waiting.halt(error) : run.onError(error));
    const played = play(run, contract).catch((error) => {
      if (error instanceof UnknownVariable) throw error;
      halt(error);
      return run.waiting.halted;
    });
    const ending = Promise.race([run.waiting.halted, played]);
    const { outcome, message } = await ('run' in clock ? clock.run(ending) : ending).catch((error) =>
      error instanceof UnknownVariable ? Promise.reject(error) : new Halt('broken', error.message),
    );
    run.recorder.record({ type: 'run.ended', outcome, ...(message && { text: message }) });
  } finally {
    signal?.removeEventListener('abort', interrupt);
    await run.close();
    if ('stop' in clock) clock.stop();
    // A server that has died has nothing to release, and the journal already says that it died.
    await tenancy.release().catch(() => {});
  }
  const journal = { header, events: run.recorder.events };
  return { journal, judgement: conclude(journal, run.monitor), log: run.log.lines() };
}

async function play(
  run: ReturnType<typeof assembleRun>,
  contract: Contract,
): Promise<{ outcome: RunOutcome; message?: string }> {
  const { context, begin } = await run.open();
  for (const { step, args } of contract.steps.map(resolveStep)) {
    if (step.kind === 'barrier' || step.needsController) await begin();
    const announce = () =>
      context.recorder.record({ type: 'step', text: step.describe(args), after: { step: step.name } });
    if (step.kind === 'barrier' || step.needsController) {
      announce();
      await perform(step.name, args, context);
    } else {
      const author = { actor: 'scenario' as const, cause: 0 };
      await context.recorder.writeSection(author, async () => {
        author.cause = announce().seq;
        await perform(step.name, args, context);
      });
    }
  }
  return { outcome: 'completed' };
}
