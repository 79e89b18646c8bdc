import type { Clock } from '../../../fakes/time/clock.ts';
import type { RunOutcome } from '../../model/event.ts';

/** Ends a run before its last step. */
export class Halt extends Error {
  readonly outcome: Exclude<RunOutcome, 'completed'>;
  constructor(outcome: Halt['outcome'], message: string) {
    super(message);
    this.outcome = outcome;
  }
}

/** Waiting for conditions on the run's clock. A condition is looked at again only when something has changed. */
export interface Waiting {
  /** Says whether the condition came to hold within the time. */
  until(condition: () => boolean, ms: number): Promise<boolean>;
  /** Looks at every awaited condition again. */
  recheck(): void;
  /** Ends the run. Only the first reason counts, and from then on no wait ever ends, so no further step is performed. */
  halt(reason: Halt): void;
  readonly halted: Promise<Halt>;
}

/** `beforeLook` is called before any condition is looked at. */
export function createWaiting(clock: Clock, beforeLook: () => void = () => {}): Waiting {
  const waiters = new Set<() => void>();
  let announce: (reason: Halt) => void;
  let over = false;
  const halted = new Promise<Halt>((resolve) => {
    announce = resolve;
  });

  return {
    until: (condition, ms) =>
      new Promise((resolve, reject) => {
        const finish = (settle: () => void) => {
          waiters.delete(look);
          cancel();
          if (!over) settle();
        };
        const look = () => {
          try {
            beforeLook();
            if (condition()) finish(() => resolve(true));
          } catch (error) {
            finish(() => reject(error));
          }
        };
        const cancel = clock.after(ms, () => finish(() => resolve(false)));
        waiters.add(look);
        look();
      }),
    recheck() {
      for (const look of [...waiters]) look();
    },
    halt(reason) {
      over = true;
      announce(reason);
    },
    halted,
  };
}
