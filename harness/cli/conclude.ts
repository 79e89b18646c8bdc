import { nameOfProgram } from '../reports/findings.ts';
import { reportToGitHub } from '../reports/github.ts';
import { exitCodeOf, type RunReport, tally } from '../reports/run-report.ts';
import { formatResult, plain } from '../reports/text.ts';
import { finish, print, printJson, useColour } from './console.ts';
import type { Format } from './flags.ts';

export function printResults({ results }: RunReport): void {
  for (const result of results) print(formatResult(result, { colour: useColour() }));
}

export function printWarnings({ warnings = [] }: RunReport): void {
  for (const warning of warnings) process.stderr.write(`Warning: ${plain(warning)}\n`);
}

/** Ends a command that produces a run report: prints the closing output and sets the exit code. */
export async function conclude(report: RunReport, { format, out }: { format: Format; out?: string }): Promise<void> {
  printWarnings(report);
  if (format === 'json') printJson(report);
  else {
    for (const problem of report.baselineProblems ?? []) print(`BASELINE ${plain(problem)}`);
    for (const program of report.programs ?? [])
      print(plain(`${program.alongside ? 'Alongside' : '\nTested'}: ${nameOfProgram(program)}`));
    print(`\n${tally(report)}.${out ? ` Reports are in ${out}.` : ''}`);
  }
  if (exitCodeOf(report) === 2) process.stderr.write('Nothing was run: every selected contract is unsupported.\n');
  await reportToGitHub(report, format);
  finish(exitCodeOf(report));
}
