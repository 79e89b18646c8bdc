import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Tests that mock a module, or test what a process sets up only once, such as the container engine's client. */
const NEED_OWN_PROCESS = [
  'harness/commands/run/run-trials.test.ts',
  'harness/system/**/*.test.ts',
  'harness/world/clusters/**/*.test.ts',
];

/** The files that take longest, the longest first. */
const LONGEST = [
  'harness/suites.test.ts',
  'harness/defects.test.ts',
  'harness/commands/explore/explore.test.ts',
  'harness/world/actor-fidelity/actor-fidelity.test.ts',
  'harness/world/controllers/reference.test.ts',
  'harness/commands/run/run.test.ts',
  'harness/dev/manual/examples.test.ts',
  'harness/cli/run-again.test.ts',
  'harness/cli/interruption.test.ts',
  'harness/gallery.test.ts',
];

/**
 * With no earlier run to go by, as in CI, vitest starts the largest files first. Several of the longest are small, and
 * would be left to run alone at the end. A project's files stay together, so that its workers are reused.
 */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) => {
      const index = LONGEST.findIndex((file) => moduleId.endsWith(`/${file}`));
      return index < 0 ? LONGEST.length : index;
    };
    return (await super.sort(files)).sort((a, b) => a.project.name.localeCompare(b.project.name) || rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    // Tests fail contracts on purpose, which must not annotate the job that runs them.
    env: { GITHUB_ACTIONS: 'false' },
    // Many tests wait on other processes, so the default of one less than the cores would leave a small machine idle.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    // For the reason in harness/cli/tune-compiler.ts.
    execArgv: ['--no-turbo-inlining'],
    // Generous, because no test asserts speed: a busy machine must not turn a test red.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    sequence: { sequencer: LongestFirst },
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
