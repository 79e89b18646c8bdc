import type { Setting } from '../schedules/setting.ts';
import { type Cause, countWith, explanationOf } from './causes.ts';
import { type Confirming, confirm } from './confirm.ts';
import { type Shrinking, shrinkStep } from './shrink.ts';

interface Investigation extends Omit<Shrinking & Confirming, 'setting'> {
  settings: readonly Setting[];
  /** Asked before each step of shrinking. A case that it leaves unshrunk is still run again, so that it can be reported. */
  isOver(): boolean;
  /** Called before each step. */
  onStep(doing: string): Promise<void>;
}

/** Shrinks and confirms each cause that is not done. One that shrinks to a known cause is counted with that. */
export async function investigate(causes: Cause[], investigation: Investigation): Promise<void> {
  const { settings, isOver, onStep } = investigation;
  const optionsFor = ({ subject }: Cause) => ({ ...investigation, setting: settings[subject] as Setting });
  const begun = new Set<Cause>();
  // The search may add causes meanwhile.
  const next = () => causes.find((cause) => !cause.isDone && !begun.has(cause));
  for (let cause = next(); cause; cause = next()) {
    begun.add(cause);
    const { invariant } = cause.best.failure;
    while (!cause.isShrunk && !isOver() && !explanationOf(cause, causes)) {
      await onStep(`shrinking a failure of ${invariant}`);
      await shrinkStep(cause, optionsFor(cause));
    }
    const known = explanationOf(cause, causes);
    if (known) {
      countWith(known, cause);
      causes.splice(causes.indexOf(cause), 1);
      continue;
    }
    await onStep(`confirming a failure of ${invariant}`);
    // When time is short, every cause is run again once before any is run twice.
    await confirm(cause, { ...optionsFor(cause), isShortOfTime: isOver });
  }
  for (const cause of causes.filter((one) => begun.has(one) && !one.isDone)) await confirm(cause, optionsFor(cause));
}
