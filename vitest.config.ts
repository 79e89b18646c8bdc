import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{harness,fakes,reference-impl}/**/*.test.ts'],
    // Tests fail contracts on purpose, which must not annotate the job that runs them.
    env: { GITHUB_ACTIONS: 'false' },
    // Many tests wait on other processes, so the default of one less than the cores would leave a small machine idle.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    // Loading the harness and warming it up anew for each file would take longer than most files' tests do.
    isolate: false,
    unstubEnvs: true,
    restoreMocks: true,
    // Generous, because no test asserts speed: a busy machine must not turn a test red.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
