import { z } from 'zod';
import { exactlyOne, listOf, name, oneOrMore } from '../../contract/terms.ts';
import { ability, type Run } from '../run.ts';
import { defineStep } from './step.ts';

const VERBS = ['launch', 'register', 'mark', 'unmark', 'preserve', 'release', 'vanish', 'finish'] as const;
type Verb = (typeof VERBS)[number];

const names = (meaning: string) => oneOrMore(name).optional().describe(meaning);

const schema = z
  .strictObject({
    launch: name
      .optional()
      .describe('A new machine of this name runs in `pool` at once, whatever is stalled or short.'),
    register: names('It comes up and its Node joins, whatever is stalled.'),
    mark: names('The operator marks it as the one to go.'),
    unmark: names('The operator takes the mark back.'),
    preserve: names('The operator asks that it be kept if it fails.'),
    release: names('The operator asks that it be kept no longer.'),
    vanish: names('Its server is gone at once and unasked.'),
    finish: names('Its deletion completes, whatever is stalled.'),
    pool: name.optional().describe('For `launch`.'),
    on: z.enum(['machine', 'node']).optional().describe('For `preserve` and `release`: which object is annotated.'),
  })
  .refine(...exactlyOne(...VERBS))
  .refine(({ launch, pool }) => Boolean(launch) === Boolean(pool), '`launch` and `pool` go together.');

type Args = z.infer<typeof schema>;

const EFFECTS: Record<Verb, [told: string, (run: Run, machine: string, args: Args) => unknown]> = {
  launch: ['launched', (run, machine, { pool }) => ability(run, 'launch')(`${pool}`, machine)],
  register: ['brought up', (run, machine) => run.world.backstage.exempt(machine, ['launch', 'register'])],
  mark: ['marked', (run, machine) => ability(run, 'mark')(machine, true)],
  unmark: ['unmarked', (run, machine) => ability(run, 'mark')(machine, false)],
  preserve: ['asked to preserve', (run, machine, { on }) => ability(run, 'preserve')(machine, true, on ?? 'machine')],
  release: ['asked to release', (run, machine, { on }) => ability(run, 'preserve')(machine, false, on ?? 'machine')],
  vanish: ['destroyed', (run, machine) => ability(run, 'vanish')(machine)],
  finish: [
    'finished deleting',
    (run, machine) => run.world.backstage.exempt(machine, ['drain', 'terminate', 'node-removal']),
  ],
};

const verbOf = (args: Args) => VERBS.find((verb) => args[verb] !== undefined) as Verb;

export const machine = defineStep({
  name: 'machine',
  kind: 'action',
  description: 'Does one thing to a machine, or to a list of them.',
  examples: ['machine: { launch: late, pool: workers }', 'machine: { preserve: idle, on: node }'],
  schema,
  uses: (args) => (args.launch ? { newMachine: args.launch, pool: args.pool } : { machine: args[verbOf(args)] }),
  describe: (args) => `${EFFECTS[verbOf(args)][0]} machine ${listOf(args[verbOf(args)]).join(', ')}`,
  async perform(args, run) {
    for (const one of listOf(args[verbOf(args)])) await EFFECTS[verbOf(args)][1](run, one, args);
  },
});
