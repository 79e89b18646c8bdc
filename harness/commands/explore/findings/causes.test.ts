import { describe, expect, it } from 'vitest';
import { exitCodeOf } from '../report.ts';
import { reportOf } from '../report-of.ts';
import { causesOf } from '../run-summary.ts';
import { toContract } from '../schedules/to-contract.ts';
import { newSearch } from '../search-state.ts';
import { createCause } from './causes.ts';
import { investigate } from './investigate.ts';

const setting = { role: 'autoscaler', features: [], cheapTime: true };
const pools = [
  { machines: ['idle'], min: 0, headroom: 0, strategy: 0, policy: 0, preserveMax: 0, pods: 0, protected: false },
];
const LOST = 'lost-reply at pool.lower';
const entryOf = (name) =>
  name === LOST
    ? { fault: 'lost-reply', request: 'pool.lower', skip: 0, meanwhile: [] }
    : { name, target: 0, amount: 0 };
const failureOf = ({ factors }, invariant) => ({
  ...{ invariant, because: invariant, time: 0, story: [] },
  ...{ factors: factors.map(({ label }) => label), causes: causesOf(factors) },
});

/** Investigates failed schedules of a made-up controller. `breaks` says which invariant a list of factors breaks. */
async function findings(schedules, breaks, { found = breaks, ...options } = {}) {
  const state = newSearch({ seed: 1, places: [{ platform: 'aws', flags: '' }] });
  const labels = ({ factors }) => factors.map(({ label }) => label);
  let runs = 0;
  for (const [index, names] of schedules.entries()) {
    const schedule = { pools, entries: names.map(entryOf) };
    const generated = toContract(schedule, setting);
    const failure = failureOf(generated, found(labels(generated)));
    state.causes.push(createCause(0, { schedule, document: generated.document, failure }, index + 1));
  }
  async function execute(_subject, generated) {
    runs++;
    const invariant = breaks(labels(generated));
    return invariant ? { failure: failureOf(generated, invariant) } : {};
  }
  const effort = { width: () => 2, budget: 50, reruns: 5, isOver: () => false, onStep() {}, onRun() {} };
  await investigate(state.causes, { settings: [setting], execute, ...effort, ...options });
  const report = reportOf({ ...state, hasEnded: true }, 'out');
  return { report, runs, all: report.findings, needs: report.findings.map((one) => [one.needs, one.runs]) };
}

describe('grouping by cause', () => {
  it('counts a failure with the cause that it contains, and spends no run on it', async () => {
    const breaks = (did) => did.includes(LOST) && 'floor';
    const [one, both] = [await findings([[LOST]], breaks), await findings([[LOST], ['restart', LOST]], breaks)];
    expect(both.needs).toEqual([[[LOST], 2]]);
    expect(both.runs).toBe(one.runs);
  });

  it('keeps apart failures of different invariants', async () => {
    const breaks = (did) => did.includes(LOST) && (did.includes('restart') ? 'ceiling' : 'floor');
    expect((await findings([[LOST], [LOST, 'restart']], breaks)).all).toHaveLength(2);
  });

  it('does not let a cause that needs no fault hide one that needs a fault', async () => {
    const { needs } = await findings([['demand'], [LOST]], (did) => did.length > 0 && 'floor');
    expect(needs).toEqual([
      [['demand'], 1],
      [[LOST], 1],
    ]);
  });

  it('joins two failures if shrinking removes the fault that set them apart', async () => {
    expect((await findings([[], [LOST]], () => 'floor')).needs).toEqual([[[], 2]]);
  });

  it('joins failures that differ only in ordinary work, and says so', async () => {
    const { all } = await findings([['demand'], ['idle']], (did) => did.length > 0 && 'floor');
    expect(all).toMatchObject([{ needs: ['demand'], runs: 2, alike: ['idle'] }]);
  });
});

describe('confirming', () => {
  /** `fails` maps a schedule's number of factors to how many of its runs fail. */
  const confirmed = (fails) =>
    findings([['time']], (did) => fails[did.length]-- > 0 && 'floor', { found: () => 'floor', width: () => 1 });

  it('reports how often the shrunk contract fails again', async () => {
    const { all, report } = await confirmed({ 0: 4, 1: 5 });
    expect(all).toMatchObject([{ steps: 1, reruns: { runs: 5, failed: 3 }, file: expect.any(String) }]);
    expect(exitCodeOf(report)).toBe(1);
  });

  it('goes back to the schedule as found if the shrunk one seldom fails', async () => {
    expect((await confirmed({ 0: 2, 1: 4 })).all).toMatchObject([{ steps: 2, reruns: { failed: 4 } }]);
  });

  it('gives no file to a failure that never comes again, and calls it neither a finding nor a pass', async () => {
    const { all, report } = await confirmed({ 0: 0, 1: 0 });
    expect(all.map(({ file }) => file)).toEqual([undefined]);
    expect(exitCodeOf({ ...report, results: { pass: 9, fail: 1, inconclusive: 0, error: 0 } })).toBe(3);
  });

  it('keeps the best case in a file if an interruption leaves no time to confirm it', async () => {
    const stop = new AbortController();
    function breaks(did) {
      stop.abort();
      return did.includes(LOST) && 'floor';
    }
    const options = { found: () => 'floor', signal: stop.signal, isOver: () => stop.signal.aborted };
    const { all } = await findings([['restart', LOST]], breaks, options);
    expect(all).toMatchObject([{ needs: [LOST], unshrunk: true, reruns: { runs: 0 }, file: expect.any(String) }]);
  });
});
