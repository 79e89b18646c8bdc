import type { Effect } from './context.ts';

export const settle: Effect<'settle', 'recorder' | 'faults' | 'controllers' | 'barriers'> = async (
  _none,
  { recorder, faults, controllers, barriers },
) => {
  await recorder.writeSection({ actor: 'scenario' }, async () => faults.clearAll());
  for (const controller of controllers.values()) {
    await controller.do('resume');
    await controller.do('start');
  }
  const state = await barriers.settle();
  recorder.record({ type: 'run.settled', after: { restless: state === 'restless' } });
};
