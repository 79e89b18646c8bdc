import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { exploreOn } from './explore-on.ts';
import { formatReport } from './format-report.ts';
import { exitCodeOf } from './report.ts';
import { reportOf } from './report-of.ts';
import { newSearch } from './search-state.ts';

const SECOND = 1000;
const RUN_MS = 10 * SECOND;
const setting = { role: 'autoscaler', features: [], cheapTime: true };
const failure = { invariant: 'floor', because: 'So.', time: 0, factors: [], causes: [], story: [] };

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => vi.useRealTimers());

/** Searches a made-up real controller. `resultOf` gets the subject and the contract of each run, which takes 10 s. */
async function searched(resultOf, { platforms = ['aws'], jobs = 3, ...options }) {
  const state = newSearch({ seed: 1, places: platforms.map((platform) => ({ role: 'autoscaler', platform })) });
  const runs = [];
  const executorFor = (signal) => (subject, generated, extent) =>
    new Promise((resolve) => {
      const run = { start: performance.now(), isSchedule: extent === undefined };
      const end = (result) => {
        run.end ??= performance.now();
        resolve({
          result,
          message: '',
          fired: [],
          triggers: [],
          behaviours: [],
          ...(result === 'fail' && { failure }),
        });
      };
      runs.push(run);
      setTimeout(end, RUN_MS, resultOf(subject, JSON.stringify(generated.document)));
      signal.addEventListener('abort', () => end('inconclusive'));
    });
  const start = performance.now();
  const exploration = { settings: platforms.map(() => setting), executorFor, mode: 'fast-forward', jobs, save() {} };
  const ended = exploreOn(state, exploration, options).then(() => performance.now() - start);
  await vi.runAllTimersAsync();
  const runningAt = (ms) => runs.filter((run) => run.start <= start + ms && start + ms < run.end);
  return { ms: await ended, report: reportOf(state, 'out'), runs, runningAt };
}

/** Fails the contract of the nth run whenever it is run, so that no candidate of shrinking fails. */
function failingRun(nth) {
  const seen = [];
  return (_subject, contract) => (seen.push(contract) >= nth && contract === seen[nth - 1] ? 'fail' : 'pass');
}

describe('--time with a real controller', () => {
  it('ends on time, with an unfinished shrink confirmed', async () => {
    const { ms, report } = await searched(failingRun(1), { timeMs: 95 * SECOND });
    expect(ms).toBeLessThanOrEqual(95 * SECOND);
    expect(report.findings).toMatchObject([{ unshrunk: true, file: expect.any(String) }]);
    expect(exitCodeOf(report)).toBe(1);
  });

  it('runs every failure again before it runs any twice, even one that came while another was shrunk', async () => {
    const [first, second] = [failingRun(1), failingRun(2)];
    const resultOf = (subject, contract) => (subject === 0 ? first : second)(subject, contract);
    const { report } = await searched(resultOf, { platforms: ['aws', 'azure'], jobs: 2, timeMs: 95 * SECOND });
    expect(report.findings.map(({ reruns }) => reruns.failed > 0)).toEqual([true, true]);
  });

  it('keeps a failure that came too late to be confirmed, and gives no pass', async () => {
    const { ms, report } = await searched(failingRun(7), { timeMs: 35 * SECOND });
    expect(ms).toBe(35 * SECOND);
    expect(report.findings).toMatchObject([{ reruns: { runs: 0 }, file: expect.any(String) }]);
    expect(exitCodeOf(report)).toBe(3);
  });

  it('does not count the runs that it cuts short', async () => {
    const { ms, report } = await searched(() => 'pass', { timeMs: 25 * SECOND });
    expect([ms, report.runs, report.results.pass, exitCodeOf(report)]).toEqual([25 * SECOND, 6, 6, 0]);
  });

  it('shrinks with one job while the others search, and counts every run', async () => {
    const { report, runs, runningAt } = await searched(failingRun(1), { runs: 20 });
    for (const second of [15, 35, 55])
      expect(
        runningAt(second * SECOND)
          .map(({ isSchedule }) => isSchedule)
          .sort(),
      ).toEqual([false, true, true]);
    const shrinking = runs.length - 25;
    expect(report.allRuns).toEqual({ searching: 20, shrinking, confirming: 5 });
    expect(formatReport(report)).toContain(`${runs.length} runs in all: 20 searching, ${shrinking} shrinking, 5 conf`);
  });
});

describe('a search gives no pass', () => {
  it('if half of its runs were idle', async () => {
    const exitCodeWith = async (results) => exitCodeOf((await searched(() => results.pop(), { runs: 4 })).report);
    expect(await exitCodeWith(['pass', 'pass', 'pass', 'idle'])).toBe(0);
    expect(await exitCodeWith(['pass', 'pass', 'idle', 'idle'])).toBe(3);
  });

  it.each([
    ['was only idle', 9, (subject) => (subject === 2 ? 'idle' : 'pass')],
    ['never had a run', 2, () => 'pass'],
  ])('if one of its subjects %s', async (_, runs, resultOf) => {
    const { report } = await searched(resultOf, { platforms: ['aws', 'azure', 'rancher'], runs });
    expect(exitCodeOf(report)).toBe(3);
    expect(formatReport(report).match(/NOT EXERCISED.*/g)).toEqual(['NOT EXERCISED autoscaler  rancher']);
  });
});
