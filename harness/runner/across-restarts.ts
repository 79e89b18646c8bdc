import type { Barriers } from './barriers/barriers.ts';
import { MOST_CRASHES } from './restart-policy.ts';
import type { RunningProcess } from './running-process.ts';

/**
 * A controller that is down is as quiet as one that is at rest, and a restart resets its timers. So a wait that is to
 * give it a whole horizon begins again when a process has exited during it.
 */
export function acrossRestarts<Own extends Barriers>(barriers: Own, processes: readonly RunningProcess[]): Own {
  const exits = () => processes.reduce((sum, one) => sum + one.exits, 0);
  const noneIsDown = () => processes.every(({ state }) => state !== 'backing-off');

  async function undisturbed<T>(wait: () => Promise<T>, isEnough: (result: T, exitsSoFar: number) => boolean) {
    const atFirst = exits();
    for (;;) {
      while (!noneIsDown()) await barriers.until(noneIsDown);
      const before = exits();
      const result = await wait();
      if (exits() === before || isEnough(result, exits() - atFirst)) return result;
    }
  }

  // A crash loop may be how a controller answers an open fault, and then no wait would ever be whole.
  const isCrashLoop = (_: unknown, exitsSoFar: number) => exitsSoFar >= MOST_CRASHES;
  return {
    ...barriers,
    advanceHorizon: () => undisturbed(barriers.advanceHorizon, isCrashLoop),
    untilOrAfter: (done, ms) =>
      undisturbed(
        () => barriers.untilOrAfter(done, ms),
        (isDone, exitsSoFar) => isDone || isCrashLoop(isDone, exitsSoFar),
      ),
    // No fault is open here, so the restart policy ends a crash loop.
    settle: () => undisturbed(barriers.settle, () => false),
  };
}
