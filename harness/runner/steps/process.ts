import type { Effect } from './context.ts';

export const process: Effect<'process', 'role' | 'controllers'> = async (args, { role, controllers }) => {
  const { do: action, role: whose } = typeof args === 'string' ? { do: args, role } : args;
  await controllers.get(whose)?.do(action);
};
