import type { RunOptions } from '../commands/run/run.ts';
import { titleOf } from '../contract/contract.ts';
import { titleOfResult } from '../reports/run-report.ts';
import { formatResult, plain } from '../reports/text.ts';
import { print, useColour } from './console.ts';
import type { Format } from './flags.ts';

// log-update is slow to load, so it is imported only when there is a terminal to draw on.
const terminal = process.stderr.isTTY ? await import('log-update') : undefined;

const REDRAW_MS = 80;
const SHOWN = 8;

/** Prints each result as it comes and, on a terminal, keeps the step that each run has reached below them. */
export function showProgress(
  format: Format,
): Required<Pick<RunOptions, 'onPlan' | 'onEvent' | 'onResult'>> & { end(): void } {
  const live = terminal?.createLogUpdate(process.stderr, { showCursor: true });
  const running = new Map<string, string>();
  let total = 0;
  let finished = 0;
  let timer: NodeJS.Timeout | undefined;

  function draw() {
    timer = undefined;
    const lines = [...running]
      .slice(0, SHOWN)
      .map(([title, step]) => plain(`  ${title}: ${step}`).slice(0, process.stderr.columns || 80));
    live?.([...lines, `${finished} of ${total} done`].join('\n'));
  }

  const redraw = () => {
    if (live) timer ??= setTimeout(draw, REDRAW_MS);
  };

  return {
    onPlan(trials) {
      total = trials.length;
      redraw();
    },
    onEvent({ contract, platform }, { type, text = '' }) {
      if (type !== 'step') return;
      running.set(`${titleOf(contract)} ${platform.name}`, text.replace(/^waited/, 'waiting').replace(/\s+/g, ' '));
      redraw();
    },
    onResult(result) {
      finished++;
      running.delete(`${titleOfResult(result)} ${result.platform}`);
      live?.clear();
      if (format === 'text') print(formatResult(result, { colour: useColour() }));
      redraw();
    },
    end() {
      clearTimeout(timer);
      live?.clear();
    },
  };
}
