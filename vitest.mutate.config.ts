import { defineConfig } from 'vitest/config';

/** The settings under Stryker, which starts the tests once for each mutant and tells them which folder to run in. */
export default defineConfig({
  test: {
    include: ['**/*.test.ts'],
    // Loading the modules costs more than the tests do, so the files of one run share them.
    isolate: false,
  },
});
