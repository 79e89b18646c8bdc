import { cpus } from 'node:os';
import { bundled } from '../../system/files/bundled.ts';
import { makeScratchDirectory } from '../../system/processes/scratch-directory.ts';
import { checkCluster } from '../../world/clusters/start-cluster.ts';
import { runLargeFleet, secondsToOpen } from './large-fleet.ts';
import { measure, show } from './measure.ts';
import { realBenchmarks } from './real-autoscaler.ts';
import { benchSteering } from './steering.ts';

// `npm run bench [name...]`. docs/performance.md has the figures and what each means.

const scratch = await makeScratchDirectory();
const row = (what: string, result: string) => console.log(`${what.padEnd(44)}${result}`);
const lastLine = (text: string) => text.trim().split('\n').at(-1);

const BENCHMARKS: Record<string, () => unknown> = {
  suites() {
    const result = measure(['run'], { times: 3 });
    row('all suites, embedded', `${show(result)}; ${lastLine(result.stdout)}`);
  },
  async local() {
    const { usable, detail } = await checkCluster({ name: 'local' });
    row('all suites, local', usable ? show(measure(['run', '--cluster', 'local'])) : `not run: ${detail}`);
  },
  start() {
    for (const args of [['--help'], ['list'], ['lint', bundled('suites/idempotent-delete/stalled-platform.yaml')]]) {
      row(`${args[0]}`, show(measure(args, { times: 7 })));
    }
  },
  ...realBenchmarks(row, scratch.path),
  explore() {
    const runs = 1000;
    const result = measure(['explore', '--runs', `${runs}`]);
    row(`explore, ${runs} schedules`, `${show(result)}; ${(runs / result.seconds).toFixed(0)} a second`);
  },
  steering: () => benchSteering(row),
  async large() {
    row('500 machines, 5,000 pods', show(runLargeFleet(scratch.path, 500)));
    const large = runLargeFleet(scratch.path, 5000);
    row('5,000 machines, 50,000 pods', show(large));
    const seconds = await secondsToOpen(large.out);
    row('opening its report.html', seconds === undefined ? 'not run: no chromium' : `${seconds.toFixed(2)} s`);
  },
};

try {
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS)) {
    const benchmark = BENCHMARKS[name];
    if (!benchmark) throw new Error(`There is no benchmark "${name}". Use: ${Object.keys(BENCHMARKS).join(', ')}.`);
    await benchmark();
  }
} finally {
  await scratch.remove();
}
