import { TIMEOUTS } from '../model/timeouts.ts';

/** What is known of a process from its start to its exit. */
export interface Life {
  lengthMs: number;
  /** Whether the controller has ever got as far as doing its work. */
  hasComeUp: boolean;
  /** Whether the scenario gave it a reason to exit, by a fault or by freezing it. */
  wasProvoked: boolean;
}

type Decision = { restartInMs: number } | { giveUp: 'never came up' | 'keeps crashing' };

/** The exit at which a controller that nothing has provoked counts as broken. */
export const MOST_CRASHES = 3;

/**
 * Decides what follows each exit of one process. The delays are a kubelet's:
 * https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle/#restart-policy
 */
export function createRestartPolicy(isTimeAged: boolean): (life: Life) => Decision {
  const { first, longest, resetAfter, shorterIfAged } = TIMEOUTS.restart;
  let exitsInARow = 0;
  let crashes = 0;
  return ({ lengthMs, hasComeUp, wasProvoked }) => {
    if (!wasProvoked && !hasComeUp) return { giveUp: 'never came up' };
    // A long life resets the delay but not this count, or a crash in every horizon would go on for ever.
    if (!wasProvoked && ++crashes >= MOST_CRASHES) return { giveUp: 'keeps crashing' };
    if (lengthMs >= resetAfter) exitsInARow = 0;
    return { restartInMs: Math.min(first * 2 ** exitsInARow++, longest) / (isTimeAged ? shorterIfAged : 1) };
  };
}
