import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** Tests that mock a module, or test what a process sets up only once, such as the container engine's client. */
const NEED_OWN_PROCESS = [
  'harness/commands/run/run-trials.test.ts',
  'harness/system/**/*.test.ts',
  'harness/world/clusters/**/*.test.ts',
];

export default defineConfig({
  test: {
    // Tests fail contracts on purpose, which must not annotate the job that runs them.
    env: { GITHUB_ACTIONS: 'false' },
    // Many tests wait on other processes, so the default of one less than the cores would leave a small machine idle.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    // Generous, because no test asserts speed: a busy machine must not turn a test red.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'isolated', include: NEED_OWN_PROCESS } },
      {
        extends: true,
        test: {
          name: 'shared',
          include: ['{harness,fakes,reference-impl}/**/*.test.ts'],
          exclude: NEED_OWN_PROCESS,
          // Loading the harness and warming it up anew for each file would take longer than most files' tests do.
          isolate: false,
          unstubEnvs: true,
          restoreMocks: true,
        },
      },
    ],
  },
});
