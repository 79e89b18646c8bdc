/** The code that stands between a faulty controller and a pass. See docs/testing.md. */
const PARTS = {
  barriers: 'harness/runner/barriers',
  judge: 'harness/judge',
  gateway: 'harness/world/gateway',
};

const part = process.env.PART;
if (!Object.hasOwn(PARTS, part)) throw new Error(`Set PART to one of ${Object.keys(PARTS).join(', ')}.`);

export default {
  mutate: [`${PARTS[part]}/**/*.ts`, '!**/*.test.ts', '!**/testing/**'],
  testRunner: 'vitest',
  // Only the part's own tests may kill its mutants.
  vitest: { configFile: 'vitest.mutate.config.ts', dir: PARTS[part], related: false },
  coverageAnalysis: 'perTest',
  concurrency: 2,
  // A mutant that times out counts as killed, so this must be long enough for a busy machine.
  timeoutMS: 15_000,
  incremental: true,
  incrementalFile: `.stryker/${part}.json`,
  tempDirName: `.stryker/${part}-sandbox`,
  ignorePatterns: ['/dist', '/.stryker', '/scalesafe-out'],
  // Stryker rewrites the tsconfig through TypeScript's compiler API, which TypeScript 7 lacks. Ours needs no rewriting.
  tsconfigFile: '',
  disableTypeChecks: false,
  reporters: ['clear-text', 'progress'],
  clearTextReporter: { reportTests: false, logTests: false },
  thresholds: { high: 95, low: 90, break: 90 },
};
