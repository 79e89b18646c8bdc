import type { ClockMode } from '../../model/clock-mode.ts';
import { UsageError } from '../../model/usage-error.ts';
import type { Controller } from '../controllers/controller.ts';

/** The flags that choose a clock. */
export interface ClockOptions {
  clock?: ClockMode | 'auto';
  /** The same as `clock: 'real'`, except that the reference keeps virtual time, where every wait runs out in full. */
  realTime?: boolean;
  /** What `auto` chooses for a controller whose clock cannot be moved. Default: `aged`. */
  fallback?: 'aged' | 'real';
}

export interface ClockChoice {
  mode: ClockMode;
  /** Why, in words that can follow "because". */
  reason: string;
}

/** Throws a `UsageError` if the flags ask for a clock that these controllers cannot have. */
export function chooseClock(
  { clock = 'auto', realTime, fallback = 'aged' }: ClockOptions,
  controllers: readonly Pick<Controller, 'inProcess' | 'clockObstacle'>[],
  onRealServer: boolean,
): ClockChoice {
  if (realTime && clock !== 'auto' && clock !== 'real') {
    throw new UsageError(`--real-time means --clock real, so it cannot go with --clock ${clock}. Remove one of them.`);
  }
  const inProcess = controllers.every((controller) => controller.inProcess);
  const canBeVirtual = inProcess && !onRealServer;
  const obstacle = controllers.find(({ clockObstacle }) => clockObstacle)?.clockObstacle;
  if (clock === 'virtual' && !canBeVirtual) {
    throw new UsageError(
      '--clock virtual is only for --controller reference on the embedded cluster. Use --clock auto.',
    );
  }
  if (clock === 'fast-forward' && obstacle) {
    throw new UsageError(`--clock fast-forward cannot be had, because ${obstacle}. Use --clock aged or --clock real.`);
  }
  if (clock !== 'auto') return { mode: clock, reason: `--clock ${clock} was given` };
  if (canBeVirtual) return { mode: 'virtual', reason: 'the controller and the cluster run inside the harness' };
  if (realTime) return { mode: 'real', reason: '--real-time was given' };
  if (obstacle) return { mode: fallback, reason: obstacle };
  return {
    mode: 'fast-forward',
    reason: inProcess ? 'the controller runs inside the harness' : 'the controller is a Go program',
  };
}
