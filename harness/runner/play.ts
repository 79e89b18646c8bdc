import type { Contract } from '../contract/contract.ts';
import { poolsOf } from '../contract/given.ts';
import { resolveStep } from '../contract/steps/index.ts';
import { listOf } from '../contract/terms.ts';
import { changesFleet } from '../model/event.ts';
import type { AssembledRun } from './assemble-run.ts';
import { Halt } from './barriers/waiting.ts';
import { showLife } from './show-life.ts';
import { perform } from './steps/index.ts';

/** Performs a contract's steps in order, and then makes sure that the controller has shown that it is alive. */
export async function play(run: AssembledRun, contract: Contract): Promise<void> {
  const { context, startControllers, isLooping } = await run.open();
  const { recorder } = run;
  for (const { step, args } of contract.steps.map(resolveStep)) {
    const announce = () => recorder.record({ type: 'step', text: step.describe(args), after: { step: step.name } });
    if (step.kind === 'barrier' || step.needsController) {
      await startControllers();
      announce();
      await perform(step.name, args, context);
    } else {
      // A step may name a machine that the controller was to launch. If that never came, the step would test nothing.
      const absent =
        step.kind === 'action' &&
        listOf(step.uses?.(args).machine).find((name) => /-new-\d+$/.test(name) && !context.fleet.machines.has(name));
      if (absent)
        throw new Halt('stuck', `The step \`${step.name}\` needs the machine ${absent}, which has not been launched.`);
      const author = { actor: 'scenario' as const, cause: 0 };
      await recorder.writeSection(author, async () => {
        author.cause = announce().seq;
        await perform(step.name, args, context);
      });
    }
  }

  const { processes = [], leader } = context.controllers.get(contract.role) ?? {};
  if (processes.length > 1 && !leader)
    throw new Halt('stuck', `None of the ${processes.length} replicas took a Lease, so no election was tested.`);

  // Only a pass needs this proof, so a run that has already failed is spared it.
  const mayPass = () => run.monitor.violations.length === 0;
  // Work from before a crash does not show that the process which runs now can do any.
  const lastExit = recorder.events.findLastIndex(({ type }) => type === 'process.exited');
  const hasWorked = recorder.events
    .slice(lastExit + 1)
    .some((event) => event.role === contract.role && changesFleet(event));
  if (mayPass() && !(hasWorked && isLooping()))
    await showLife(context, poolsOf(contract.given), recorder.events, mayPass);
}
