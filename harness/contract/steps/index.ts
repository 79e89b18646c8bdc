import { z } from 'zod';
import { nearest } from '../../system/files/did-you-mean.ts';
import { advance } from './advance.ts';
import { awaitStep } from './await.ts';
import { capacity } from './capacity.ts';
import { clear } from './clear.ts';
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
import type { Step } from './step.ts';
import { workload } from './workload.ts';

const ACTIONS = [workload, scale, rollout, health, machine, patch, process, advance];
const FAULTS = [reject, hold, stall, fail, capacity, lag, page, clear];
const DEFINITIONS = [...ACTIONS, ...FAULTS, awaitStep, settle];
export const STEPS: readonly Step[] = DEFINITIONS;

/** The arguments of each kind of step, by its name. */
export type StepArgs = { [S in (typeof DEFINITIONS)[number] as S['name']]: z.infer<S['schema']> };

const withArguments = STEPS.filter((step) => step !== settle);

function notAStep(input: unknown): string {
  const likely = nearest(`${input}`, ['settle']) ? ' Did you mean "settle"?' : '';
  const keys = withArguments.map(({ name }) => name).join(', ');
  return `${JSON.stringify(input)} is not allowed here.${likely} A step is \`settle\`, or a map with one of the keys: ${keys}.`;
}

/** A step is `settle`, or a map with one key. */
export const stepSchema = z.union([
  z.literal('settle', { error: ({ input }) => notAStep(input) }),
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

/** The arguments of each of a contract's steps of one kind. */
export function argumentsOf<Name extends keyof StepArgs>(
  { steps }: { steps: z.infer<typeof stepSchema>[] },
  name: Name,
): StepArgs[Name][] {
  return steps.map(resolveStep).flatMap(({ step, args }) => (step.name === name ? [args as StepArgs[Name]] : []));
}
