import { defineConfig } from 'vitest/config';
import { warmPool } from './harness/dev/testing/warm-pool.ts';

/** The settings under Stryker, which runs the tests once for each mutant and tells them which folder to run in. */
export default defineConfig({
  test: {
    include: ['**/*.test.ts'],
    // Loading the modules costs more than the tests do, so the files of one run share them.
    isolate: false,
    testTimeout: 10_000,
  },
  plugins: [
    {
      name: 'warm-pool',
      // Stryker overrides the `pool` setting, so the pool is chosen after the settings have been resolved.
      configureVitest: ({ project }) => Object.assign(project.config, { pool: warmPool.name, poolRunner: warmPool }),
    },
  ],
});
