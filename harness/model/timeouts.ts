const SECOND = 1000;
const MINUTE = 60 * SECOND;

/** Every span of time that decides how long a run waits, in milliseconds, each with its reason. */
export const TIMEOUTS = {
  /**
   * The default for a controller's horizon, which is longer than any wait that it makes before it acts. The longest
   * that we know are cluster-autoscaler's: 15 minutes for a machine to come up, and 5 and then 10 for a tainted Node.
   */
  horizon: 30 * MINUTE,
  /** The reference autoscaler and provisioner wait for 8 minutes at most, and a shorter horizon makes their runs cheaper. */
  referenceHorizon: 10 * MINUTE,
  /** How long a barrier waits on aged time, where a controller's waits have been shortened. A file may change it. */
  patience: 60 * SECOND,
  /** The least that a barrier waits on the other clocks, which is otherwise two horizons: one wait may follow another. */
  unhurriedPatience: 30 * MINUTE,
  /** On aged time, a wait of up to this long is really waited, and so reaches timers in the controller's memory too. */
  shortWait: 2 * MINUTE,
  /** Really waited before a half-done removal is aged, for timers such as the 5 s between two looks at a draining Node. */
  agedGrace: 8 * SECOND,
  /** Reads of a pool that follow each other more closely than this are taken for parts of one loop. */
  loopGap: 250,
  /** Watches of different kinds are not ordered, so a probe waits this long for earlier changes to arrive first. */
  probeGap: { inProcess: 20, external: 200 },
  /** How long the last write of a loop may take to be answered before the controller counts as still at work. */
  lastWrite: SECOND,
  /** How often a condition that mentions `now` is looked at while nothing happens. */
  tick: SECOND,
  /**
   * The least length of a turn under fast-forward, for a controller with no loop sign. It is cluster-autoscaler's scan
   * interval, and lets the retries and rate limits of an event-driven controller run out.
   */
  turn: 10 * SECOND,
  /** Real time for which fast-forward waits for the controllers to fall asleep. Starting up under load takes the longest. */
  fallAsleep: 3 * MINUTE,
  /** Real time that a process gets to obey SIGSTOP, for which it needs only to be given a processor. */
  stopProcess: 30 * SECOND,
  /** Real time for which fast-forward waits for a real server's watch event. A selector may rightly suppress one. */
  watchEvent: { certain: 5 * SECOND, filtered: 25 },
  /**
   * A kubelet's back-off before it restarts a container. It doubles up to `longest`, and begins anew after a life of
   * `resetAfter`. Aged time really waits for it, and so shortens it as it does the controller's own waits.
   */
  restart: { first: 10 * SECOND, longest: 5 * MINUTE, resetAfter: 10 * MINUTE, shorterIfAged: 10 },
  /** How long a program may take to print its `--help`. Large Go binaries take seconds to load on a busy machine. */
  help: 20 * SECOND,
} as const;
