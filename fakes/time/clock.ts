/** The only source of time. All code that waits or writes a timestamp is given a clock, so that time can be virtual. */
export interface Clock {
  /** Milliseconds since the Unix epoch. */
  now(): number;
  /** Calls back once, after `ms`. Returns a function that cancels the call. */
  after(ms: number, callback: () => void): () => void;
}

export function sleep(clock: Clock, ms: number): Promise<void> {
  return new Promise((resolve) => clock.after(ms, resolve));
}

let last = { second: Number.NaN, text: '' };

/** RFC 3339 in whole seconds, as Kubernetes writes its timestamps. Most calls ask for the same second as the last. */
export function timestamp(ms: number): string {
  const second = Math.floor(ms / 1000);
  if (second !== last.second) last = { second, text: `${new Date(ms).toISOString().slice(0, 19)}Z` };
  return last.text;
}
