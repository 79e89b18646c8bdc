import { seededRandom } from '../../fakes/random.ts';
import { createRealClock } from '../../fakes/time/real-clock.ts';
import { createVirtualClock } from '../../fakes/time/virtual-clock.ts';
import type { Cluster } from '../world/clusters/cluster.ts';
import type { Contract, Invariant } from '../contract/contract.ts';
import type { Controller } from '../world/controllers/controller.ts';
import { UnknownVariable } from '../world/controllers/template.ts';
import type { Event, Outcome } from '../model/event.ts';
import type { Journal, JournalHeader } from '../judge/journal.ts';
import { conclude, type Judgement } from '../judge/judge.ts';
import type { Casting, Platform } from '../world/platforms/platform.ts';
import type { LogLine } from './controller-log.ts';
import { createStage } from './assemble-run.ts';
import { resolveStep } from './steps/index.ts';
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

export function castingOf({ controllers }: Pick<Trial, 'controllers'>): Casting {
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
  const casting = castingOf(trial);
  const byName = [...(platform.definitions?.(casting) ?? []), ...casting.definitions].map(
    (one) => [one.metadata.name, one] as const,
  );
  const tenancy = await cluster.lease({
    clock,
    random: seededRandom(-seed),
    definitions: [...new Map(byName).values()],
  });

  const stage = createStage({ header, platform, casting, controllers, tenancy, clock, onEvent });
  const interrupt = () => stage.waiting.halt(new Halt('interrupted', 'The run was interrupted.'));
  signal?.addEventListener('abort', interrupt);
  if (signal?.aborted) interrupt();
  try {
    const halt = (error: unknown) => (error instanceof Halt ? stage.waiting.halt(error) : stage.onError(error));
    const played = play(stage, contract).catch((error) => {
      if (error instanceof UnknownVariable) throw error;
      halt(error);
      return stage.waiting.halted;
    });
    const ending = Promise.race([stage.waiting.halted, played]);
    const { outcome, message } = await ('run' in clock ? clock.run(ending) : ending).catch((error) =>
      error instanceof UnknownVariable ? Promise.reject(error) : new Halt('broken', error.message),
    );
    stage.timeline.record({ type: 'run.ended', outcome, ...(message && { text: message }) });
  } finally {
    signal?.removeEventListener('abort', interrupt);
    await stage.close();
    if ('stop' in clock) clock.stop();
    // A server that has died has nothing to release, and the journal already says that it died.
    await tenancy.release().catch(() => {});
  }
  const journal = { header, events: stage.timeline.events };
  return { journal, judgement: conclude(journal, stage.referee), log: stage.log.lines() };
}

async function play(
  stage: ReturnType<typeof createStage>,
  contract: Contract,
): Promise<{ outcome: Outcome; message?: string }> {
  const { run, begin } = await stage.open();
  for (const { step, args } of contract.steps.map(resolveStep)) {
    if (step.kind === 'barrier' || step.needsController) await begin();
    const announce = () => run.timeline.record({ type: 'step', text: step.describe(args), after: { step: step.name } });
    if (step.kind === 'barrier' || step.needsController) {
      announce();
      await step.perform(args, run);
    } else {
      const author = { actor: 'scenario' as const, cause: 0 };
      await run.timeline.turn(author, async () => {
        author.cause = announce().seq;
        await step.perform(args, run);
      });
    }
  }
  return { outcome: 'completed' };
}
