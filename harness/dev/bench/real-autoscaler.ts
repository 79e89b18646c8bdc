import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseJournal } from '../../judge/journal-text.ts';
import type { RunReport } from '../../reports/run-report.ts';
import { runLargeFleet } from './large-fleet.ts';
import { measure, type Row, show } from './measure.ts';

const VARIABLE = 'SCALESAFE_AUTOSCALER_RANCHER';
const SEARCH_MINUTES = 2;

/** The benchmarks of cluster-autoscaler on Rancher, with its production timers. */
export function realBenchmarks(row: Row, folder: string): Record<string, () => void> {
  const binary = process.env[VARIABLE];
  const flags = ['--controller', 'cluster-autoscaler/rancher', '--binary', `${binary}`];
  const ifBuilt = (benchmark: () => void) => () =>
    binary ? benchmark() : row('cluster-autoscaler', `not run: set ${VARIABLE} to a binary with the Rancher provider`);

  function secondsLived({ results }: RunReport): number {
    const files = results.flatMap(({ journal }) => (journal ? join(folder, journal) : []));
    const ends = files.map((file) => parseJournal(readFileSync(file, 'utf8'), file).events.at(-1)?.time ?? 0);
    return ends.reduce((total, ms) => total + ms / 1000, 0);
  }

  return {
    real: ifBuilt(() => {
      const one = measure(['run', 'idempotent-delete/healthy', ...flags], { times: 3 });
      row(
        'one contract',
        `${show(one)}; ${(one.seconds - one.longestProgram).toFixed(2)} s without the autoscaler running`,
      );
      const suite = measure(['run', 'idempotent-delete', ...flags, '--out', folder, '--format', 'json'], {
        exitCodes: [0, 1],
      });
      const lived = secondsLived(JSON.parse(suite.stdout));
      const { harness, programs } = suite.cpu;
      row(
        'idempotent-delete',
        `${show(suite)}; ${(lived / 3600).toFixed(1)} h lived, ${(lived / suite.seconds).toFixed(0)} times real time`,
      );
      row(
        "the harness's share of its CPU",
        `${((100 * harness) / (harness + programs)).toFixed(0)}% of ${(harness + programs).toFixed(0)} s`,
      );
    }),
    'real-explore': ifBuilt(() => {
      const search = measure(['explore', ...flags, '--time', `${SEARCH_MINUTES}m`, '--format', 'json'], {
        exitCodes: [0, 1, 3],
      });
      const { runs, allRuns, findings } = JSON.parse(search.stdout);
      const rate = (count: number) => ((60 * count) / search.seconds).toFixed(0);
      const all = allRuns.searching + allRuns.shrinking + allRuns.confirming;
      row(
        'explore',
        `${show(search)}; ${rate(runs)} schedules a minute, or ${rate(all)} runs with those for ${findings.length} findings`,
      );
    }),
    'real-large': ifBuilt(() => row('1,000 machines, 10,000 pods', show(runLargeFleet(folder, 1000, flags)))),
  };
}
