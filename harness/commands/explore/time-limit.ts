/** While a failure waits to be shrunk, no schedule starts after this share of the time. */
const SHARE_OF_SEARCH = 0.9;
/** Confirming never gets more than this share, however long a run takes. */
const SHARE_OF_CONFIRMING = 0.5;

/**
 * Divides `--time` so that it ends first the searching, then the shrinking, and last the confirming. `undone` gives the
 * number of causes that still need work.
 */
export function startTimeLimit(timeMs: number | undefined, undone: () => number) {
  const start = performance.now();
  const end = new AbortController();
  const timer = timeMs === undefined ? undefined : setTimeout(() => end.abort(), timeMs);
  const runs = { count: 0, ms: 0 };

  const isPast = (share: number) => timeMs !== undefined && performance.now() - start > share * timeMs;

  /** Leaves the time of one run for each cause, and of one more for the run that is under way. */
  function endsShrinking(): boolean {
    const neededMs = ((undone() + 1) * runs.ms) / (runs.count || 1);
    return isPast(1 - Math.min(SHARE_OF_CONFIRMING, neededMs / (timeMs ?? 1)));
  }

  return {
    isUp: end.signal as AbortSignal,
    endsShrinking,
    endsSearching: () => (undone() > 0 ? isPast(SHARE_OF_SEARCH) || endsShrinking() : isPast(1)),
    /** Notes how long a run takes. */
    async measure<T>(run: Promise<T>): Promise<T> {
      const begun = performance.now();
      const result = await run;
      runs.count++;
      runs.ms += performance.now() - begun;
      return result;
    },
    stop: () => clearTimeout(timer),
  };
}
