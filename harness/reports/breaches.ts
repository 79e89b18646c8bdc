import type { Journal } from '../judge/journal.ts';
import type { Violation } from '../judge/monitor.ts';

/**
 * Names each thing that went wrong in a failed run, in words that stay the same from one run to the next. A baseline
 * stores these words, so changing them would break the builds of those who have one.
 */
export function breachesOf({ header, events }: Journal, violations: Violation[], hasJudgeError: boolean): string[] {
  const broken = violations.map(({ invariant, because, detail }) => {
    const { expect } = header.invariants.find(({ name }) => name === invariant) ?? header.contract;
    // Expectations that share their reason are told apart by their rule, with which the detail begins.
    const isShared = expect.filter((one) => one.because === because).length > 1;
    return `${invariant ?? 'contract'}: ${because}${isShared ? ` (${detail.split(', but ')[0]})` : ''}`;
  });
  // A violation makes the verdict `fail` whatever else went wrong in the run, which would otherwise go unseen.
  const outcome = events.at(-1)?.outcome;
  const troubles = [
    outcome !== 'completed' && `It ended ${outcome ?? 'early'}.`,
    hasJudgeError && 'An expectation could not be evaluated.',
    header.flaws?.length && 'The contract has a flaw that `lint` names.',
    events.some(({ after }) => after?.unmodelled === 'scaling') && 'It made a write that no fake models.',
  ];
  return [...new Set(broken), ...troubles.filter(Boolean).map((text) => `run: ${text}`)];
}
