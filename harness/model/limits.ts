const MB = 1024 * 1024;

/** Every bound on input and growth, each well above what real use needs. docs/limits.md explains them. */
export const LIMITS = {
  yamlBytes: 1 * MB,
  yamlAliases: 1000,
  yamlDepth: 40,
  machines: 20_000,
  pods: 200_000,
  expressionNodes: 1000,
  expressionLoops: 3,
  requestBytes: 8 * MB,
  recordedBodyChars: 2000,
  get journalEvents() {
    return Number(process.env.SCALESAFE_MAX_EVENTS) || 1_000_000;
  },
  journalBytes: 400 * MB,
  importBytes: 500 * MB,
  importYamlBytes: 16 * MB,
  logBytes: 8 * MB,
  get requestsPerInstant() {
    return this.journalEvents / 5;
  },
  pluginBytes: 64 * MB,
  pluginMs: 20_000,
} as const;
