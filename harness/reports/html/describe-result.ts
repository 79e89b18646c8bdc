import { printable, remarksOf, suiteOf } from '../findings.ts';
import { formatMarkdownResult } from '../markdown.ts';
import { type Attempt, breaksBuild, type Result, titleOfResult } from '../run-report.ts';
import { labelOf, seconds } from '../text.ts';
import { untestedIn } from '../untested.ts';
import type { Account, Entry, Status } from './page-data.ts';

/**
 * What the page says of one result. `embed` is called for each run whose evidence the page needs, and returns the
 * index under which the page will find it.
 */
export function describeResult(result: Result, seed: number, embed: (attempt: Attempt) => number): Omit<Entry, 'id'> {
  const runs = attemptsOf(result, seed).map((attempt, index) => ({
    seed: attempt.seed,
    verdict: attempt.verdict,
    recording: attempt.journal === undefined ? undefined : embed(attempt),
    // The result's own keys describe its worst run, which is the first.
    account: index === 0 ? undefined : accountOf(asResult(attempt, result)),
  }));
  return {
    suite: suiteOf(result),
    contract: result.contract,
    title: titleOfResult(result),
    platform: result.platform,
    controller: result.controller,
    recommended: result.level === 'recommended',
    breaksBuild: breaksBuild(result),
    duration: seconds(result.durationMs),
    ...accountOf(result),
    runs,
    furtherRepeats: Math.max(0, (result.repeats?.length ?? 0) - runs.length),
  };
}

function accountOf(result: Result): Account {
  return {
    status: labelOf(result).toLowerCase() as Status,
    aged: result.aged === true,
    message: printable(result.message),
    remarks: [...remarksOf(result), ...untestedIn(result)].map(printable),
    tested: (result.tested ?? []).map((one) => ({ ...one, because: printable(one.because) })),
    rerun: result.rerun,
    markdown: formatMarkdownResult(result),
  };
}

/** The first run with each verdict, the worst first. */
function attemptsOf(result: Result, seed: number): Attempt[] {
  if (result.verdict === 'unsupported' && result.journal === undefined) return [];
  const all = result.repeats ?? [{ ...result, seed }];
  const verdicts = new Set([result.verdict, ...all.map(({ verdict }) => verdict)]);
  return [...verdicts].flatMap((wanted) => all.find(({ verdict }) => verdict === wanted) ?? []);
}

/** One repeat as if it had been the only run, so that it carries nothing that is true only of the worst one. */
function asResult(attempt: Attempt, result: Result): Result {
  const { contract, level, platform, controller, durationMs } = result;
  // A report from 0.1.0 has a command only for the worst repeat. That of another differs in its last word, the seed.
  const [, command] = /^(.* --seed )\d+$/s.exec(result.rerun ?? '') ?? [];
  const rerun = command && `${command}${attempt.seed}`;
  return { contract, case: result.case, level, platform, controller, durationMs, message: '', rerun, ...attempt };
}
