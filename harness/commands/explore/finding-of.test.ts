import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { findingOf } from './finding-of.ts';
import { exitCodeOf } from './report.ts';

const failure = { invariant: 'floor', because: 'No.', factors: [], requestFaults: [], story: [] };
const caseOf = (...steps) => ({ subject: 0, failure, generated: { document: { steps } } });
const subject = { controller: { name: 'mine', role: 'autoscaler' }, platform: { name: 'aws' } };
const cause = { ...caseOf('settle'), count: 1, firstRun: 1, original: caseOf({ advance: '6m' }, 'settle') };

/** Confirms the cause with a fake executor. `fails` maps a contract's number of steps to how many of its runs fail. */
async function confirm(fails) {
  const out = mkdtempSync(join(tmpdir(), 'scalesafe-finding-'));
  onTestFinished(() => rmSync(out, { recursive: true }));
  const execute = async (_subject, { document }) => (fails[document.steps.length]-- > 0 ? { failure } : {});
  const finding = await findingOf(cause, subject, { execute, runs: 5, width: 2 }, { out });
  const exitCode = exitCodeOf({ findings: [finding], results: { pass: 9, fail: 1, inconclusive: 0, error: 0 } });
  return { finding, files: readdirSync(out), exitCode };
}

describe('findingOf', () => {
  it('reports how often the shrunk contract fails again', async () => {
    const { finding, files, exitCode } = await confirm({ 1: 3, 2: 5 });
    expect(finding).toMatchObject({ steps: 1, reruns: { runs: 5, failed: 3 } });
    expect(files).toEqual([finding.file]);
    expect(exitCode).toBe(1);
  });

  it('goes back to the schedule as found if the shrunk one seldom fails', async () => {
    expect((await confirm({ 1: 1, 2: 4 })).finding).toMatchObject({ steps: 2, reruns: { failed: 4 } });
  });

  it('writes no file for a failure that never comes again, and calls it neither a finding nor a pass', async () => {
    expect(await confirm({ 1: 0, 2: 0 })).toMatchObject({ files: [], exitCode: 3 });
  });
});
