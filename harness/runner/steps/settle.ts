import type { Effect } from './context.ts';

export const settle: Effect<'settle', 'recorder' | 'faults' | 'controllers' | 'barriers'> = async (
  _none,
  { recorder, faults, controllers, barriers },
) => {
  await recorder.writeSection({ actor: 'scenario' }, async () => faults.clearAll());
  const processes = [...controllers.values()].flatMap((controller) => controller.processes);
  for (const one of processes) await one.do(one.state === 'paused' ? 'resume' : 'start');

  // A controller that is down is as quiet as one that is at rest, and a restart resets its timers. So only a horizon
  // that every process has lived through counts.
  const exits = () => processes.reduce((sum, one) => sum + one.exits, 0);
  const areAllUp = () => processes.every(({ state }) => state === 'running');
  for (;;) {
    while (!areAllUp()) await barriers.until(areAllUp);
    const before = exits();
    const state = await barriers.settle();
    if (exits() === before)
      return void recorder.record({ type: 'run.settled', after: { restless: state === 'restless' } });
  }
};
