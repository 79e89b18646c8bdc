import type { StepArgs } from '../../contract/steps/index.ts';
import { advance } from './advance.ts';
import { awaitStep } from './await.ts';
import { capacity } from './capacity.ts';
import { clear } from './clear.ts';
import type { Effect, StepContext } from './context.ts';
import { fail } from './fail.ts';
import { health } from './health.ts';
import { hold } from './hold.ts';
import { lag } from './lag.ts';
import { machine } from './machine.ts';
import { page } from './page.ts';
import { patch } from './patch.ts';
import { process } from './process.ts';
import { reject } from './reject.ts';
import { rollout } from './rollout.ts';
import { scale } from './scale.ts';
import { settle } from './settle.ts';
import { stall } from './stall.ts';
import { workload } from './workload.ts';

const EFFECTS: { [Name in keyof StepArgs]: Effect<Name, keyof StepContext> } = {
  advance,
  await: awaitStep,
  capacity,
  clear,
  fail,
  health,
  hold,
  lag,
  machine,
  page,
  patch,
  process,
  reject,
  rollout,
  scale,
  settle,
  stall,
  workload,
};

/** `args` must have passed the schema of the step with this name, as those of a loaded contract have. */
export function perform(name: string, args: unknown, context: StepContext): void | Promise<void> {
  return EFFECTS[name as keyof StepArgs](args as never, context);
}
