const SECOND = 1000;
const MINUTE = 60 * SECOND;

/** Every span of time that decides how long a run waits, in milliseconds, each with its reason. */
export const TIMEOUTS = {
  /** How long a barrier waits for a controller whose timers have been shortened. A Controller file may change it. */
  patience: 60 * SECOND,
  /** The same where the timers are the defaults. It is longer than the 15 minutes that a machine gets to come up. */
  unhurriedPatience: 30 * MINUTE,
  /** What a controller gets at the end of a run to finish its work: more than the slowest clean-up timer we know. */
  lastChance: 16 * MINUTE,
  /** Really waited before that time is aged, for short timers such as the 5 s between two looks at a draining Node. */
  agedGrace: 8 * SECOND,
  /** Reads of a pool that follow each other more closely than this are taken for parts of one loop. */
  loopGap: 250,
  /** Watches of different kinds are not ordered, so a probe waits this long for earlier changes to arrive first. */
  probeGap: { inProcess: 20, external: 200 },
  /** How long the last write of a loop may take to be answered before the controller counts as still at work. */
  lastWrite: SECOND,
  /** How long a program may take to print its `--help`. Large Go binaries take seconds to load on a busy machine. */
  help: 20 * SECOND,
} as const;
