/** The ways in which time can pass in a run, each with the words that a result uses for it. */
export const CLOCKS = {
  virtual: 'virtual time',
  'fast-forward': 'fast-forwarded time',
  aged: 'real time, with long waits aged',
  real: 'real time',
} as const;

export type ClockMode = keyof typeof CLOCKS;
export const CLOCK_MODES = Object.keys(CLOCKS) as [ClockMode, ...ClockMode[]];
