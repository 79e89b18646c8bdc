import type { ContractRecord, Part, Setup } from './report.ts';

const VERDICTS = ['pass', 'fail', 'error', 'inconclusive', 'unsupported', 'skipped'] as const;

const TOLD = {
  fail: 'failed',
  error: 'ended in an error',
  inconclusive: 'is inconclusive',
  unsupported: 'is unsupported',
};

/** Grades a profile's results. `doubts` are further reasons against success that were found in the evidence. */
export function grade(setup: Setup, contracts: ContractRecord[], doubts: string[]): Part {
  const count = (wanted: ContractRecord['verdict']) => contracts.filter(({ verdict }) => verdict === wanted).length;
  const reasons = [
    ...(contracts.length === 0 ? ['No contract applies.'] : []),
    ...departures(setup, count('skipped')),
    ...contracts.flatMap(shortfalls),
    ...doubts,
  ];
  // A controller that does nothing is inconclusive on every contract, which must not be graded as a partial success.
  const idle = count('inconclusive') > 0 && count('pass') === 0;
  const failed = count('fail') + count('error') > 0 || idle;
  return {
    result: failed ? 'failure' : reasons.length > 0 ? 'partial' : 'success',
    statistics: Object.fromEntries(VERDICTS.map((verdict) => [verdict, count(verdict)])),
    reasons,
    contracts,
  };
}

function departures({ filter, set, baseline, runs }: Setup, skipped: number): string[] {
  const values = Object.entries(set ?? {}).map(([name, value]) => `${name}=${value}`);
  return [
    filter && `A filter was used (${filter.arguments.join(' ')}), which left out ${skipped} of these contracts.`,
    set && `Parameters were changed: ${values.join(', ')}.`,
    baseline && 'A baseline was used.',
    runs.repeat < 2 && 'Each contract was run once, which cannot show that its verdict holds.',
  ].filter((reason) => typeof reason === 'string');
}

function shortfalls({ name, verdict, flaky, runs }: ContractRecord): string[] {
  const aged = runs.some((run) => run.aged && run.verdict === 'pass');
  return [
    flaky && `${name} is flaky: ${runs.map((run) => run.verdict).join(', ')}.`,
    !flaky && verdict !== 'pass' && verdict !== 'skipped' && `${name} ${TOLD[verdict]}.`,
    aged && `${name} passed with time aged, not waited for.`,
  ].filter((reason) => typeof reason === 'string');
}
