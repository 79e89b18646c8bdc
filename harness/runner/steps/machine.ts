import { type Verb, verbOf } from '../../contract/steps/machine.ts';
import { listOf } from '../../contract/terms.ts';
import { ability } from '../ability.ts';
import type { Effect } from './context.ts';

export const machine: Effect<'machine', 'plane' | 'platformTasks'> = async (args, { plane, platformTasks }) => {
  const { pool, on = 'machine' } = args;
  const effects: Record<Verb, (name: string) => unknown> = {
    launch: (name) => ability(plane, 'launch')(`${pool}`, name),
    register: (name) => platformTasks.exempt(name, ['launch', 'register']),
    mark: (name) => ability(plane, 'mark')(name, true),
    unmark: (name) => ability(plane, 'mark')(name, false),
    preserve: (name) => ability(plane, 'preserve')(name, true, on),
    release: (name) => ability(plane, 'preserve')(name, false, on),
    vanish: (name) => ability(plane, 'vanish')(name),
    interrupt: (name) => ability(plane, 'interrupt')(name),
    finish: (name) => platformTasks.exempt(name, ['drain', 'terminate', 'node-removal']),
  };
  const verb = verbOf(args);
  for (const name of listOf(args[verb])) await effects[verb](name);
};
