import { z } from 'zod';
import { exactlyOne, listOf, name, oneOrMore } from '../terms.ts';
import { defineStep } from './step.ts';

export const VERBS = [
  'launch',
  'register',
  'mark',
  'unmark',
  'preserve',
  'release',
  'vanish',
  'interrupt',
  'finish',
] as const;
export type Verb = (typeof VERBS)[number];

const names = (meaning: string) => oneOrMore(name).optional().describe(meaning);

const schema = z
  .strictObject({
    launch: name
      .optional()
      .describe('A new machine of this name runs in `pool` at once, despite any stall or shortage.'),
    register: names('It comes up and its Node joins, whatever is stalled.'),
    mark: names('The operator marks it as the one to go.'),
    unmark: names('The operator takes the mark back.'),
    preserve: names('The operator asks that it be kept if it fails.'),
    release: names('The operator asks that it be kept no longer.'),
    vanish: names('Its server disappears at once, though nobody deleted it.'),
    interrupt: names('The cloud takes this spot machine back, and the platform replaces it.'),
    finish: names('Its deletion completes, whatever is stalled.'),
    pool: name.optional().describe('For `launch`.'),
    on: z.enum(['machine', 'node']).optional().describe('For `preserve` and `release`: which object is annotated.'),
  })
  .refine(...exactlyOne(...VERBS))
  .refine(({ launch, pool }) => Boolean(launch) === Boolean(pool), '`launch` and `pool` go together.');

type Args = z.infer<typeof schema>;

const PAST_TENSE: Record<Verb, string> = {
  launch: 'launched',
  register: 'brought up',
  mark: 'marked',
  unmark: 'unmarked',
  preserve: 'asked to preserve',
  release: 'asked to release',
  vanish: 'destroyed',
  interrupt: 'interrupted',
  finish: 'finished deleting',
};

export const verbOf = (args: Args) => VERBS.find((verb) => args[verb] !== undefined) as Verb;

export const machine = defineStep({
  name: 'machine',
  kind: 'action',
  description: 'Does one thing to a machine, or to a list of them.',
  examples: ['machine: { launch: late, pool: workers }', 'machine: { preserve: idle, on: node }'],
  schema,
  uses: (args) => (args.launch ? { newMachine: args.launch, pool: args.pool } : { machine: args[verbOf(args)] }),
  describe: (args) => `${PAST_TENSE[verbOf(args)]} machine ${listOf(args[verbOf(args)]).join(', ')}`,
});
