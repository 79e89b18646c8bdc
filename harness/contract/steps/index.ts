import { z } from 'zod';
import { advance } from './advance.ts';
import { awaitStep } from './await.ts';
import { capacity } from './capacity.ts';
import { clear } from './clear.ts';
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
import type { Step } from './step.ts';
import { workload } from './workload.ts';

const ACTIONS = [workload, scale, rollout, health, machine, patch, process, advance];
const FAULTS = [reject, hold, stall, capacity, lag, page, clear];
const DEFINITIONS = [...ACTIONS, ...FAULTS, awaitStep, settle];
export const STEPS: readonly Step[] = DEFINITIONS;

/** The arguments of each kind of step, by its name. */
export type StepArgs = { [S in (typeof DEFINITIONS)[number] as S['name']]: z.infer<S['schema']> };

const withArguments = STEPS.filter((step) => step !== settle);

/** A step is `settle`, or a map with one key. */
export const stepSchema = z.union([
  z.literal('settle'),
  z
    .strictObject(
      Object.fromEntries(
        withArguments.map(({ name, schema, description }) => [name, schema.optional().describe(description)]),
      ),
    )
    .refine((step) => Object.keys(step).length === 1, 'a step has exactly one key. Start each with its own "- ".'),
]);

export function resolveStep(written: z.infer<typeof stepSchema>): { step: Step; args: unknown } {
  const [name, args] = typeof written === 'string' ? [written] : (Object.entries(written)[0] ?? []);
  return { step: STEPS.find((step) => step.name === name) as Step, args };
}
