import { createLogUpdate } from 'log-update';
import { formatResults } from './format-report.ts';
import type { Tally } from './tally.ts';

const EVERY_MS = { terminal: 100, log: 30_000 };

/** One line on standard error: kept up to date on a terminal, and added now and then to a log. */
export function showProgress(): { onProgress(tally: Tally, doing: string): void; end(): void } {
  const live = process.stderr.isTTY ? createLogUpdate(process.stderr, { showCursor: true }) : undefined;
  let last = { time: performance.now(), doing: '' };
  return {
    onProgress(tally, doing) {
      const time = performance.now();
      if (live ? time - last.time < EVERY_MS.terminal && doing === last.doing : time - last.time < EVERY_MS.log) return;
      last = { time, doing };
      const fired = Object.values(tally.faults).reduce((total, fault) => total + fault.fired, 0);
      const line = `${formatResults(tally)}; ${fired} faults fired; ${doing}`;
      if (live) live(line);
      else process.stderr.write(`${line}\n`);
    },
    end: () => live?.clear(),
  };
}
